# promtool test rules alerts_test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: A leak warns once it has lasted, and is critical once it has under an hour left
    interval: 1m
    input_series:
      - series: weft_capture_timestamp_seconds{main="shop.jar",pid="7",started="1"}
        values: 0+60x90
      - series: weft_leak_info{main="shop.jar",pid="7",started="1",resource="heap",holder="a.B.CACHE",line="a.B:48"}
        values: 1+0x90
      - series: weft_leak_time_left_seconds{main="shop.jar",pid="7",started="1",resource="heap",holder="a.B.CACHE",line="a.B:48"}
        values: 7200-60x90
    alert_rule_test:
      - {eval_time: 29m, alertname: JvmLeak}
      - {eval_time: 60m, alertname: JvmLeakNearsItsLimit}
      - eval_time: 31m
        alertname: JvmLeak
        exp_alerts:
          - exp_labels: {severity: warning, main: shop.jar, pid: 7, started: 1, resource: heap, holder: a.B.CACHE, line: "a.B:48"}
            exp_annotations:
              summary: shop.jar leaks heap at a.B:48
              description: "The holder is a.B.CACHE. For more: weft top 7"
      - eval_time: 70m
        alertname: JvmLeakNearsItsLimit
        exp_alerts:
          - exp_labels: {severity: critical, main: shop.jar, pid: 7, started: 1, resource: heap, holder: a.B.CACHE, line: "a.B:48"}
            exp_annotations:
              summary: "shop.jar has 50m 0s left: it leaks heap"
              description: "The holder is a.B.CACHE. For more: weft top 7"

  - name: What a killed JVM left is passed over, even beside a successor with its process id
    interval: 1m
    input_series:
      - series: weft_capture_timestamp_seconds{pid="1",started="1"}
        values: 0+0x60
      - series: weft_leak_info{pid="1",started="1",resource="threads"}
        values: 1+0x60
      - series: weft_leak_time_left_seconds{pid="1",started="1",resource="threads"}
        values: 5+0x60
      - series: weft_capture_timestamp_seconds{pid="1",started="2"}
        values: 0+60x60
    alert_rule_test:
      - {eval_time: 40m, alertname: JvmLeak}
      - {eval_time: 11m, alertname: JvmLeakNearsItsLimit}

  - name: Only a JVM that stays unjudged is told of
    interval: 1m
    input_series:
      - series: weft_capture_timestamp_seconds{main="a.Idle",pid="7",started="1"}
        values: 0+60x400
      - series: weft_judged{main="a.Idle",pid="7",started="1"}
        values: 0+0x400
      - series: weft_capture_timestamp_seconds{main="a.Busy",pid="8",started="1"}
        values: 0+60x400
      - series: weft_judged{main="a.Busy",pid="8",started="1"}
        values: 0+0x9 1+0x390
    alert_rule_test:
      - eval_time: 370m
        alertname: JvmNotJudged
        exp_alerts:
          - exp_labels: {severity: info, main: a.Idle, pid: 7, started: 1}
            exp_annotations:
              summary: Weft cannot tell whether a.Idle leaks
              description: "For the reason: weft top 7"
