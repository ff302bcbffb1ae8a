format: 1
languages: [java, python]
parts:
  1:
    total: 20
    topics: {compile: 2, signature: 1, push: 4, pop: 5, copy: 3, equals: 3, to-string: 2}
seconds_per_submission: 30
limits:
  java: &limits
    call: {seconds: 1, output_mb: 1}
    small: {seconds: 4, output_mb: 1}
    large: {seconds: 4, output_mb: 1}
    slow: {seconds: 4, output_mb: 1}
  python: *limits
