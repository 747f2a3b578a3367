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
        command:
          - test --full
          - test --each-patch
          - test --warnings
          - build --release --package
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 360
    env:
      LLVM_UNIFORMITY_CACHE: /var/cache/llvm-uniformity
    steps:
      - name: Install what the actions and the scripts start from
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git python3
      - uses: actions/checkout@v4
      # The container's user does not own the checkout, and the revision is read from it.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: scripts/${{ matrix.command }}
