- replace: |2
          conversion:
            strategy: Webhook
            webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: "${Run}", name: provider-queues}}}
  with: ""
