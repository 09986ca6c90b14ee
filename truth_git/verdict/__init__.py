"""From candidates to verdicts: two fitted tables, and the thresholds that go with them."""
