name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
      - name: Keep the test results, the report and the coverage
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: results
          path: |
            build/junit.xml
            build/report/index.html
            build/coverage/lcov.info
            build/coverage/html
