name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # The upgrade tests run the earlier releases' code.
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: .ci/run
