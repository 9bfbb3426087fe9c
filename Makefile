PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: play test lint bench train

play: $(VENV)/has-game
	$(BIN)/lead

test: $(VENV)/has-test
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/pytest -n 2 --dist loadfile $(TESTS)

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
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-game: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@

node_modules: package.json
	npm install --silent --no-audit --no-fund
	@touch $@
