$schema: https://json-schema.org/draft/2020-12/schema
description: The settings of a run.
type: object
additionalProperties: false
required: [studies, sources, mirror, offline, strict, seed]
properties:
  studies:
    description: The study files to run. Your list replaces the default one.
    type: array
    minItems: 1
    items: {type: string}
  sources:
    description: The manifest of the data sources' addresses and checksums.
    type: string
  mirror:
    description: A folder that is tried before the network, holding <source>/<upstream path>.
    type: [string, "null"]
  offline:
    description: Never touch the network.
    type: boolean
  strict:
    description: Fail the run if a data set is missing.
    type: boolean
  seed:
    description: The seed of every simulation and sampler.
    type: integer
    minimum: 0
