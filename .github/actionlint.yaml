self-hosted-runner:
  labels: [android-phone]
