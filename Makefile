VENV := .venv
LOWEST := $(VENV)/lowest
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := $(VENV)/Scripts
EXE := .exe
else
PYTHON ?= python3
BIN := $(VENV)/bin
# An old library may run away with the memory. macOS has no such limit.
CAP_MEMORY := ulimit -v 8000000;
endif
# The recipes suit both sh and Windows' cmd, which needs the quotes and has no `touch`.
PY := "$(BIN)/python"
MARK = @$(PY) -c "import pathlib; pathlib.Path('$@').touch()"

WALKS := tests/browser/test_layout.py tests/browser/test_texts.py

# Or make would delete these marks as by-products, and install again on every run.
.SECONDARY:

.PHONY: play test test-bounds test-engines test-install test-lowest test-screens
.PHONY: lint texts bench train

play: $(VENV)/has-game
	"$(BIN)/lead"

test: $(VENV)/has-test $(VENV)/has-browser
	$(PY) -c "import lead.bots; lead.bots.warm_up()"
	$(PY) -m pytest -q -n 2 --dist loadfile $(or $(TESTS),$(addprefix --ignore=,$(WALKS)))

# Every screen, at every size and in a made-up language.
test-screens: $(VENV)/has-test $(VENV)/has-browser
	$(PY) -m pytest -q -n 2 $(WALKS)

# Compiled code checks no index unless it is told to.
test-bounds: export NUMBA_BOUNDSCHECK = 1
test-bounds: $(VENV)/has-test
	$(PY) -m pytest -q -n 2 -W error::pytest.PytestUnraisableExceptionWarning \
		tests/rules/test_specification.py tests/bots/test_bots.py tests/bots/test_sampling.py \
		tests/bots/test_signature.py tests/lab/test_batch.py tests/lab/test_simulation.py \
		tests/lab/test_memory_safety.py tests/solver/test_exactness.py

# Firefox and WebKit, through Selenium.
test-engines: $(VENV)/has-test
	$(PY) -m pytest -q tests/engines

# FROM=git installs from this repository's URL instead.
test-install: $(VENV)/has-test $(VENV)/has-browser
	$(PY) -m tests.installed $(or $(FROM),wheel)

# The oldest dependencies that pyproject.toml allows, in an environment of their own.
test-lowest: $(VENV)/has-lowest
	$(PY) -m uv pip compile pyproject.toml --quiet --resolution lowest-direct --no-deps \
		--extra pettingzoo --extra openspiel --extra cluster > $(VENV)/lowest.txt
	$(PY) -m uv venv --quiet --clear --python $(BIN)/python$(EXE) $(LOWEST)
	$(PY) -m uv pip install --quiet --python $(LOWEST) -c $(VENV)/lowest.txt --editable ".[test]"
	$(CAP_MEMORY) "$(LOWEST)/$(notdir $(BIN))/python" -m pytest -q $(or $(TESTS),--ignore tests/browser)

lint: $(VENV)/has-lint node_modules
	$(PY) -m ruff check
	$(PY) -m ruff format --check
	$(PY) -m mypy
	"$(BIN)/lint-imports"
	npm run --silent lint

texts: $(VENV)/has-game
	$(PY) -m lead.text.extraction

bench: $(VENV)/has-bench
	$(PY) -m benchmarks $(ONLY)

train: $(VENV)/has-train
	$(PY) -m training

$(BIN)/python$(EXE):
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Lead needs Python 3.11 or later: try make PYTHON=python3.11')"
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-game: pyproject.toml | $(BIN)/python$(EXE)
	$(PY) -m pip install --quiet --editable .
	$(MARK)

$(VENV)/has-browser: $(VENV)/has-test
	@$(PY) -c "import shutil, sys; sys.exit(not any(map(shutil.which, ['chromium', 'chromium-browser', 'google-chrome'])))" \
		|| $(PY) -m playwright install chromium \
		|| echo There is no Chromium, so the tests that need it will be skipped.
	$(MARK)

$(VENV)/has-%: pyproject.toml | $(BIN)/python$(EXE)
	$(PY) -m pip install --quiet --editable ".[$*]"
	$(MARK)

node_modules: package.json | $(BIN)/python$(EXE)
	npm install --silent --no-audit --no-fund
	$(MARK)
