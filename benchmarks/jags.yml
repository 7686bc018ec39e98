# Only for timing the grid preprint's own recipe. The pipeline never needs it.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - jags=4.3.2
  - r-base=4.5.3
  - r-bridgesampling=1.2_1
  - r-jsonlite=2.0.0
  - r-rjags=4_17
