# Feedback only: anyone who can push can edit these checkers, so take no marks from here.
name: Feedback

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  feedback:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "21"
          cache: maven
      - name: Grade my-work
        run: |
          mkdir -p my-work
          sh workbook grade my-work --out build/grades --sandbox off
          {
            echo "> This is feedback only, since students can edit the checkers in this repository."
            echo "> Marks come from the instructor's own checkers, which may have hidden tests."
            echo
            cat build/grades/my-work/feedback.md
          } >>"$GITHUB_STEP_SUMMARY"
