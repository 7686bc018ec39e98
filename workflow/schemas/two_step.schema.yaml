# Merged into study.schema.yaml for `task: two_step`.
properties:
  datasets:
    additionalProperties:
      properties:
        format:
          enum: [table, hbayesdm, matlab_vectors, kool, dasilva]
        columns:
          properties:
            participant: {description: The participant's id., type: string}
            group: {description: The participant's group., type: string}
            block: {description: The block; no pair of trials spans two., type: string}
            trial: {description: The trial's number., type: string}
            choice1: {description: The option chosen at the first stage., type: string}
            state2: {description: The second-stage state., type: string}
            choice2: {description: The option chosen at the second stage., type: string}
            reward: {description: The outcome., type: string}
            common: {description: Whether the transition was the common one., type: string}
            rt1: {description: The first response time., type: string}
            rt2: {description: The second response time., type: string}
            timeout: {description: Set if the trial timed out., type: string}
            questionnaire_correct: {description: 1 if every answer was right., type: string}
            difficulty_rating: {description: From very easy to very difficult., type: string}
        codes:
          description: For any coded column, each of your codes with ours, or null for a timeout.
          examples: [{choice1: {left: 1, right: 2}, reward: {win: 1, loss: 0}}]
          type: object
          additionalProperties: false
          properties:
            choice1: &two_way
              description: Ours are 1 and 2.
              type: object
              additionalProperties: {enum: [1, 2, null]}
            state2: *two_way
            choice2:
              description: Ours are 1 and 2 within a state, or 1 to 4 across both.
              type: object
              additionalProperties: {enum: [1, 2, 3, 4, null]}
            reward: &flag
              description: Ours are 1 for yes and 0 for no.
              type: object
              additionalProperties: {enum: [0, 1, null]}
            common: *flag
        drop:
          description: Rows to leave out, as a column and its values.
          examples: [{phase: [training]}]
          type: object
          additionalProperties: {type: array, minItems: 1, items: {type: [string, number, boolean]}}
        first_trial:
          description: Leave out trials with a lower number, as practice.
          examples: [1]
          type: integer
        block_length: &block_length
          description: The trials between breaks, where there is no block column.
          type: integer
          minimum: 2
        simulate:
          required: [participants]
          properties:
            participants: {description: How many., type: integer, minimum: 1, maximum: 50000}
            trials: {description: Trials each., type: integer, minimum: 2, maximum: 10000}
            w: {description: The mean model-based weight., type: number, minimum: 0, maximum: 1}
            timeout_share: {description: The chance of a timeout., type: number, minimum: 0, maximum: 0.3}
            repeat_timeouts: {description: Whether a timeout is made up for., type: boolean}
            questionnaire: {description: Whether they answer the questionnaire., type: boolean}
            block_length: *block_length
  transition_probability:
    description: The probability of the common transition; 0.7 unless given. The data must suit it.
    examples: [0.7]
    type: number
    exclusiveMinimum: 0.5
    maximum: 1
  max_timeout_share:
    description: Remove anyone with a larger share of timeouts from every sample.
    examples: [0.2]
    type: number
    minimum: 0
    maximum: 1
    default: 1.0
  rt_summary:
    description: How a participant's response times are summarised for the MAD rule.
    enum: [mean, median]
    default: mean
  separation:
    description: What to do about a cell of only stays or only switches.
    examples: [firth]
    enum: [paper, firth]
    default: paper
  tests:
    items:
      properties:
        alternative:
          description: The measures to test one-tailed, each with the direction of a minus b.
          type: object
          propertyNames: &measure
            description: The measure.
            enum: [intercept, reward, transition, reward_x_transition, w]
          additionalProperties: {enum: [two-sided, less, greater]}
  conclusions:
    description: Effects to draw under every choice of sample, rule and test.
    type: array
    maxItems: 12
    default: []
    items:
      type: object
      additionalProperties: false
      required: [title, measure, a]
      properties:
        title: {description: The conclusion in words., type: string}
        measure: *measure
        a: {description: The group., type: string}
        b: {description: "The group to compare it with; without one, zero.", type: string}
        alternative:
          description: The direction of a minus b.
          enum: [two-sided, less, greater]
          default: two-sided
  hierarchical:
    description: Fit the hybrid model with partial pooling; true, or the chains' lengths.
    examples: [true]
    type: [boolean, object]
    default: false
    minProperties: 1
    additionalProperties: false
    properties:
      warmup: {description: Warm-up draws a chain; 500 unless given., type: integer, minimum: 20, maximum: 10000}
      draws: {description: Kept draws a chain; 1500 unless given., type: integer, minimum: 20, maximum: 10000}
  pooled_regression:
    description: Fit the stay regression over all participants, with clustered errors.
    examples: [true]
    type: boolean
    default: false
  recovery:
    description: Run parameter and model recovery; true, or the number of players a model (200).
    examples: [true]
    type: [boolean, integer]
    minimum: 10
    maximum: 10000
    default: false
  covariates:
    description: Regress w and the coefficients on columns of a table with one row a participant.
    examples: [{path: people.csv, columns: [age]}]
    type: object
    additionalProperties: false
    required: [path, columns]
    properties:
      path: {description: "The table, relative to the study file.", type: string}
      columns:
        description: The headers of the covariates, which may be numbers or categories.
        type: array
        minItems: 1
        maxItems: 12
        uniqueItems: true
        items: {type: string}
      id: {description: "The header of the participants' ids, if it is not a usual one.", type: string}
      sheet: {description: The sheet of a workbook., type: string}
  figures:
    default:
      figure_1: {draw: stays}
      figure_2: {draw: weights}
  tables:
    default:
      table_1: {show: coefficients}
      table_2: {show: parameters}
    additionalProperties:
      properties:
        sample:
          description: The sample whose tests the table shows.
          enum: [main, questionnaire, mad, preregistered]
          default: main
