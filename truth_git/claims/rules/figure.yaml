- rule: figure-sourced
  verdict: supported
  explanation: A source has the figure under a fitting label, allowing for rounding, magnitudes and units.
  examples:
    - text: Revenue reached $2.4M in 2025.
      sources: &accounts {accounts.csv: "metric,2024,2025\nrevenue (USD),2000000,2412000\nprofit (USD),310000,361800\n"}
      expect: supported
    - text: "It took 3 tries on 2026-03-04 with v2.1.0 (see #4812)."
      sources: *accounts
      expect: nothing

- rule: figure-derived
  verdict: supported
  explanation: >
    The figure is a difference, sum, mean, share, ratio or percent change of sourced figures that its label points to.
  examples:
    - {text: Revenue grew by 20.6%., sources: *accounts, expect: supported}
    - {text: Profit grew by 20.6%., sources: *accounts, expect: doubted}

- rule: figure-near-miss
  verdict: doubted
  explanation: The source gives a figure within 5% of this one, and no rounding leads from one to the other.
  examples:
    - text: Throughput is 542.7 req/s.
      sources: &bench {bench.txt: "throughput: 542.9 req/s\nlatency: 150 ms\n"}
      expect: doubted
    - {text: Throughput is 543 req/s., sources: *bench, expect: supported}

- rule: figure-differs
  verdict: doubted
  explanation: The source gives another figure under that label, or its figures work out to another.
  examples:
    - {text: Latency is 90 ms., sources: *bench, expect: doubted}
    - {text: Latency is under 200 ms., sources: *bench, expect: supported}

- rule: figure-mislabelled
  verdict: doubted
  explanation: The source has the figure, but for another measure, subject or period.
  examples:
    - {text: Profit reached $2.4M in 2025., sources: *accounts, expect: doubted}
    - {text: 2025年营收为241.2万美元。, sources: *accounts, expect: supported}

- rule: figure-unit-differs
  verdict: doubted
  explanation: The source has the same digits with another unit.
  examples:
    - {text: Latency is 150 s., sources: *bench, expect: doubted}
    - {text: Latency is 0.15 s., sources: *bench, expect: supported}

- rule: figure-unsourced
  verdict: doubted
  explanation: >
    The figure is in none of the sources given, and does not follow from them. A value that the change itself writes
    needs no source.
  examples:
    - {text: Memory peaked at 310 MB., sources: *bench, expect: doubted}
    - text: Set the timeout to 45 s
      before: {app.py: "TIMEOUT = 30\n"}
      after: {app.py: "TIMEOUT = 45\n"}
      sources: *bench
      expect: supported

- rule: trend-differs
  verdict: doubted
  explanation: The size of the change is right, but the source shows it going the other way.
  examples:
    - {text: "Revenue fell by $412,000.", sources: *accounts, expect: doubted}
    - {text: "Revenue in 2024 was $412,000 lower than in 2025.", sources: *accounts, expect: supported}

- rule: figure-label-unclear
  verdict: refused
  explanation: A source has the figure under words that neither fit the claim's nor are known to mean something else.
  examples:
    - text: We shipped 1,240 parcels.
      sources: {week.txt: "deliveries: 1240\n"}
      expect: refused

- rule: figure-limit
  verdict: refused
  explanation: >
    One check compares up to 2,000 figures of a text, or fewer if its sources hold over 500, in sentences of up to
    5,000 characters.

- rule: figure-needs-receipt
  verdict: refused
  explanation: >
    A measurement comes with no source. Run the benchmark through `git truth run --figures`, or pass its output to
    `check --source`.
  examples:
    - {text: Parsing now takes 120 ms, after: {parse.py: "pass\n"}, expect: refused}

- rule: figure-receipt-stale
  verdict: refused
  explanation: A run kept figures, but the content has changed since. Run the benchmark again.

- rule: sum-holds
  verdict: supported
  explanation: A sum that the text writes out is right, allowing for rounding.
  examples:
    - {text: That makes 12 + 3 × 2 = 18., sources: *bench, expect: supported}

- rule: sum-differs
  verdict: contradicted
  explanation: A sum that the text writes out is wrong. One that mixes units is only doubted.
  examples:
    - {text: That makes 12 + 5 = 19., sources: *bench, expect: contradicted}
    - {text: That makes (2 + 3) × 4 = 20., sources: *bench, expect: innocent}
    - {text: So 1.4 + 1.4 = 2.9 after rounding., sources: *bench, expect: innocent}

- rule: range-reversed
  verdict: doubted
  explanation: A range starts above its end.
  examples:
    - {text: It needs between 9 and 4 passes., sources: *bench, expect: doubted}
    - {text: It needs between 4 and 9 passes., sources: *bench, expect: nothing}

- rule: forecast
  verdict: notice
  explanation: A text that is checked with sources predicts something. The figures of a forecast get no verdict.
  examples:
    - {text: Revenue is expected to reach $3M next year., sources: *accounts, expect: nothing}

- rule: absolute
  verdict: notice
  explanation: A text that is checked with sources says "always", "never" or "guaranteed", which no sample can show.
  examples:
    - {text: Growth is guaranteed., sources: *accounts, expect: nothing}

- rule: causal-leap
  verdict: notice
  explanation: A text that is checked with sources names a cause, where figures show only what happened.
  examples:
    - {text: The growth was driven by the new logo., sources: *accounts, expect: nothing}
