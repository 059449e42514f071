PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: generate test test-slow lint

generate: $(INSTALLED)
	$(BIN)/opgen render op_specs/

test: $(INSTALLED)
	$(BIN)/pytest -q -n auto -m "not slow"

test-slow: $(INSTALLED)
	$(BIN)/pytest -q -m slow

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict opgen

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
