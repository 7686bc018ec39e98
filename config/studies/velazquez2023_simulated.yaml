task: grid
title: The designs of Velázquez-Vargas, Daw & Taylor (2023), played by simulated participants

datasets:
  experiment_1:
    label: Experiment 1
    simulate: {design: experiment_1, participants: 16}
  experiment_2:
    label: Experiment 2
    simulate: {design: experiment_2, participants: 16}
    new_pairs_teach: false
  experiment_3:
    label: Experiment 3
    simulate: {design: experiment_3, participants: 16}
    stages: {Multiple: 1, Single: 101}
    new_pairs_teach: false
    fit: false
  experiment_4:
    label: Experiment 4
    simulate: {design: experiment_4, participants: 16}
    new_pairs_teach: false
    arrivals: any
    fit: false

tests:
  - {a: experiment_1/Single, b: experiment_1/Multiple}
  - {a: experiment_2/Single, b: experiment_2/Multiple}
  - {a: experiment_4/Single, b: experiment_4/Multiple}

recovery: true

figures:
  figure_1: {draw: task}
  figure_2: {draw: behaviour, datasets: [experiment_1], title: Experiment 1}
  figure_3: {draw: models, datasets: [experiment_1], title: Experiment 1}
  figure_4: {draw: weights, datasets: [experiment_1], title: Experiment 1}
  figure_5: {draw: behaviour, datasets: [experiment_2], title: Experiment 2}
  figure_6: {draw: models, datasets: [experiment_2], title: Experiment 2}
  figure_7: {draw: arrivals, datasets: [experiment_3], title: Experiment 3}
  figure_8-9:
    draw: arrivals_and_keys
    datasets: [experiment_4]
    title: Experiment 4, which the preprint cites as Figure 8 and captions as Figure 9
  figure_s1: {draw: intervals, datasets: [experiment_1], title: Experiment 1}
  figure_s2: {draw: weights, datasets: [experiment_2], title: Experiment 2}
  figure_s3: {draw: explicit_test, datasets: [experiment_4], title: Experiment 4}
  figure_s4: {draw: knowledge, datasets: [experiment_4], title: Experiment 4}
  figure_s5: {draw: parameter_recovery}
  figure_s6: {draw: model_recovery}

tables:
  table_1: {show: evidence, datasets: [experiment_1], title: Experiment 1}
  table_2: {show: evidence, datasets: [experiment_2], title: Experiment 2}
