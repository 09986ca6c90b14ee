# This depends on a setting, which a case cannot give. tests/cli/test_policy.py has its examples.
- rule: override-not-allowed
  verdict: notice
  explanation: >
    The text has a `Truth-Override:` trailer, but `allow-overrides` is false, so only a maintainer can waive the check.
