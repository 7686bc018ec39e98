# For the benchmark only. hBayesDM needs PyStan 2, whose last builds are for Python 3.8.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.8
  - pystan=2.19.1.1
  - arviz
  - numpy<1.24
  - cython<3
  - setuptools<60
  - pip
  - pip:
      - hbayesdm==1.1.1
