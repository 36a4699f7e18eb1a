# Alerts on the metrics that Weft's agent keeps. docs/production.md says how to collect them.
#
# A JVM that is killed leaves its last metrics behind, so the rules pass over any that are older
# than ten minutes. Raise that if the agent's interval is longer than five.
groups:
  - name: weft
    rules:
      - alert: JvmLeak
        expr: |
          weft_leak_info
            and on (instance, pid, started) time() - weft_capture_timestamp_seconds < 600
        # A cache that is warming up may look like a leak for a while.
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.main }} leaks {{ $labels.resource }} at {{ or $labels.line "an unknown line" }}'
          description: 'The holder is {{ or $labels.holder "not known" }}. For more: weft top {{ $labels.pid }}'

      - alert: JvmLeakNearsItsLimit
        expr: |
          weft_leak_time_left_seconds < 3600
            and on (instance, pid, started) time() - weft_capture_timestamp_seconds < 600
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: '{{ $labels.main }} has {{ $value | humanizeDuration }} left: it leaks {{ $labels.resource }}'
          description: 'The holder is {{ or $labels.holder "not known" }}. For more: weft top {{ $labels.pid }}'

      - alert: JvmNotJudged
        expr: |
          weft_judged == 0
            and on (instance, pid, started) time() - weft_capture_timestamp_seconds < 600
        for: 6h
        labels:
          severity: info
        annotations:
          summary: 'Weft cannot tell whether {{ $labels.main }} leaks'
          description: 'For the reason: weft top {{ $labels.pid }}'
