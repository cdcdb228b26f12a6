name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      matrix:
        python: ["3.14", "3.15"]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Make room for torch and the models
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet
      - uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface
          key: models-${{ hashFiles('groundrule/defaults.py', 'tests/conftest.py') }}
      - run: .ci/run

  # The macOS runner lacks the memory for the default generator, so these are the tests that use small models.
  laptops:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [macos-15, windows-latest]
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep the fixtures' line ends
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14"  # for 3.15, faiss-cpu has no wheel on Windows, and sentencex none on macOS
      - uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface
          key: small-models-${{ runner.os }}-${{ hashFiles('groundrule/defaults.py', 'tests/conftest.py') }}
      - run: python -m pip install --constraint constraints.txt --editable ".[langchain,llama-index,server,dev]"
      - name: Index and ask, as a user would
        run: |
          groundrule index examples/handbook --index "$RUNNER_TEMP/index"
          groundrule ask "How long is parental leave?" --index "$RUNNER_TEMP/index" \
            --model HuggingFaceTB/SmolLM2-135M-Instruct | tee "$RUNNER_TEMP/answer"
          grep "18 weeks" "$RUNNER_TEMP/answer"
      - name: Test
        env:
          PYTHONUTF8: "1"  # the tests read their own files in the default encoding
        run: >-
          python -m pytest tests/backends tests/evidence tests/guidance tests/test_background.py
          tests/retrieval/test_formats.py tests/retrieval/test_index.py tests/retrieval/test_vectors.py
