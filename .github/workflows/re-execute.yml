name: Re-execute

on:
  push:
  schedule:
    - cron: "17 4 1 * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  re-execute:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Lint
        run: make lint
      - name: Download the data and run every study
        run: make
      - name: Keep the pages, figures and tables
        uses: actions/upload-artifact@v4
        with:
          name: results
          path: results/
          retention-days: 90
      - name: Compare with the expected results
        run: .conda/bin/python -m tests.expected results
      - name: Test
        run: make test
