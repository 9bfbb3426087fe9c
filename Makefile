PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

# Or make would delete these marks as by-products, and install again on every run.
.SECONDARY:

.PHONY: play test test-bounds test-install lint bench train

play: $(VENV)/has-game
	$(BIN)/lead

test: $(VENV)/has-test $(VENV)/has-browser
	$(BIN)/python -c "import lead.bots; lead.bots.warm_up()"
	$(BIN)/pytest -q -n 2 --dist loadfile $(TESTS)

# Compiled code checks no index unless it is told to.
test-bounds: $(VENV)/has-test
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest -q -n 2 -W error::pytest.PytestUnraisableExceptionWarning \
		tests/rules/test_specification.py tests/bots/test_bots.py tests/bots/test_sampling.py \
		tests/lab/test_batch.py tests/lab/test_simulation.py

# FROM=git installs from this repository's URL instead.
test-install: $(VENV)/has-test $(VENV)/has-browser
	$(BIN)/python -m tests.installed $(or $(FROM),wheel)

lint: $(VENV)/has-lint node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: $(VENV)/has-bench
	$(BIN)/python -m benchmarks $(ONLY)

train: $(VENV)/has-train
	$(BIN)/python -m training

$(BIN)/python:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Lead needs Python 3.11 or later: try make PYTHON=python3.11')"
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-game: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/has-browser: $(VENV)/has-test
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| $(BIN)/playwright install chromium \
		|| echo "There is no Chromium, so the browser's tests will be skipped."
	@touch $@

$(VENV)/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@

node_modules: package.json
	npm install --silent --no-audit --no-fund
	@touch $@
