# Each target makes the virtual environment that it needs. Only Python 3.11+ and make are assumed.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo test lint format bench clean

demo: $(VENV)/has-tale
	$(BIN)/tale demo

test: $(VENV)/has-test
	$(BIN)/python -m pytest -q -n auto

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright --pythonpath $(BIN)/python
	$(BIN)/lint-imports --no-logo

format: $(VENV)/has-lint
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .

bench: $(VENV)/has-bench
	$(BIN)/python benchmarks/command.py

clean:
	rm -rf $(VENV) build dist *.egg-info

$(VENV)/has-tale: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) -e .
	touch $@

$(VENV)/has-%: $(VENV)/has-tale
	$(INSTALL) -e ".[$*]"
	touch $@
