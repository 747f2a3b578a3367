name: Long checks

on:
  schedule:
    - cron: "17 2 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: full
            command: scripts/test --full
          - name: each-patch
            command: scripts/test --each-patch
          - name: warnings
            command: scripts/test --warnings
            starts-from: test
          - name: release
            command: scripts/build --release --package
    uses: ./.github/workflows/run.yml
    with:
      name: ${{ matrix.name }}
      command: ${{ matrix.command }}
      starts-from: ${{ matrix.starts-from }}
