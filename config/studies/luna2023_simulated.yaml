task: two_step
title: The design of Luna, Vadillo & Luque (2023), played by simulated participants

# The paper's group sizes and designs. The weights are round numbers, not estimates.
datasets:
  classic:
    label: Classic
    simulate: {participants: 206, trials: 125, w: 0.3, timeout_share: 0.03}
  original:
    label: Original
    simulate: {participants: 24, trials: 201, w: 0.8, timeout_share: 0.02, repeat_timeouts: true, questionnaire: true}
  replica:
    label: Replica
    simulate: {participants: 59, trials: 201, w: 0.6, timeout_share: 0.02, block_length: 67, questionnaire: true}
  fixed_locations:
    label: Fixed-Locations
    simulate: {participants: 59, trials: 201, w: 0.5, timeout_share: 0.02, block_length: 67, questionnaire: true}

tests:
  - {a: replica, b: original}
  - {a: replica, b: classic}
  - a: replica
    b: fixed_locations
    alternative: {reward: less, transition: greater, reward_x_transition: greater, w: greater}
  - {a: original, b: classic}

conclusions:
  - {title: "Interaction, replica against classic", measure: reward_x_transition, a: replica, b: classic}
  - {title: "Interaction, replica against original", measure: reward_x_transition, a: replica, b: original}
  - {title: "Reward, original", measure: reward, a: original}
  - {title: "Reward, replica", measure: reward, a: replica}
  - {title: "Reward, replica against fixed locations", measure: reward, a: replica, b: fixed_locations, alternative: less}
  - {title: "w, replica against original", measure: w, a: replica, b: original}
  - {title: "w, replica against fixed locations", measure: w, a: replica, b: fixed_locations, alternative: greater}

figures:
  figure_1: {draw: stays}
  figure_2: {draw: weights, datasets: [original, replica, fixed_locations]}
  figure_3: {draw: structure}
  figure_4: {draw: timing}

tables:
  table_1: {show: coefficients}
  appendix_a: {show: tests, sample: questionnaire, title: Without anyone who answered a question wrongly}
  appendix_b: {show: tests, sample: mad, title: Without outliers in response time}
  appendix_c: {show: parameters}
  appendix_d: {show: difficulty, datasets: [original, replica, fixed_locations]}
