# A Prometheus configuration for a provider under `repro up`. See docs/platforms.md.
global:
  scrape_interval: 1s
  evaluation_interval: 1s
rule_files: [rules.yml]
scrape_configs:
- job_name: provider
  static_configs:
  - targets: ["127.0.0.1:8080"]
