format: 1
languages: [java]
parts: {1: {total: 4, topics: {copy: 2, scale: 2}}}
late: {graded_for_days: 2, percent_per_day: 10}
seconds_per_submission: 60
limits:
  java: &limits {call: &limit {seconds: 1, output_mb: 1, memory_mb: 64}, small: *limit, large: *limit, slow: *limit}
  python: *limits
