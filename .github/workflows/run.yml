name: Run with a cache

on:
  workflow_call:
    inputs:
      name:
        description: What its cache is called
        type: string
        required: true
      command:
        type: string
        required: true
      starts-from:
        description: The name of another job, whose cache it uses without saving one
        type: string

permissions:
  contents: read

jobs:
  run:
    name: ${{ inputs.name }}
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 360
    env:
      LLVM_UNIFORMITY_CACHE: /var/cache/llvm-uniformity
    steps:
      - name: Install what the actions and the scripts start from
        run: |
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates git python3 zstd
      - uses: actions/checkout@v4
      # The container's user does not own the checkout, and the revision is read from it.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - id: restore
        uses: actions/cache/restore@v4
        with:
          path: ${{ env.LLVM_UNIFORMITY_CACHE }}
          key: ${{ inputs.starts-from || inputs.name }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: ${{ inputs.starts-from || inputs.name }}-
      # This stops in time to save the cache, from which the next run goes on.
      - run: timeout --kill-after=2m 330m sh -c "$COMMAND"
        env:
          COMMAND: ${{ inputs.command }}
      - if: ${{ !cancelled() && !inputs.starts-from && steps.restore.outcome == 'success' }}
        uses: actions/cache/save@v4
        with:
          path: ${{ env.LLVM_UNIFORMITY_CACHE }}
          key: ${{ steps.restore.outputs.cache-primary-key }}
