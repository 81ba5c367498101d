# `make run` and `make test` each set up what they need in .venv. PYTHON=... chooses the interpreter.

BIN := .venv/bin
DEMO_OUT := demo/out
DEMO_DB := --db $(DEMO_OUT)/demo.sqlite
RECIPE := .python-version pyproject.toml constraints.txt deploy/install.sh

.PHONY: run test lint

run: .venv/installed
	$(BIN)/biasbot run --dump demo/articles.xml --category "Mental health" $(DEMO_DB) --out $(DEMO_OUT)
	@echo
	$(BIN)/biasbot findings $(DEMO_DB)
	@echo
	@echo "Open the report in a browser: $(CURDIR)/$(DEMO_OUT)/report.html"

test: .venv/installed-dev
	sh tests/install-servers.sh
	$(MAKE) --no-print-directory lint
	$(BIN)/pytest --numprocesses 2

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/installed: $(RECIPE)
	sh deploy/install.sh
	@touch $@

.venv/installed-dev: $(RECIPE)
	sh deploy/install.sh dev
	@touch .venv/installed $@
