studies:
  - config/studies/luna2023.yaml
  - config/studies/luna2023_simulated.yaml
  - config/studies/velazquez2023.yaml
  - config/studies/velazquez2023_simulated.yaml
sources: resources/sources.yaml
mirror: null
offline: false
strict: false
seed: 2023
