/* A lattice over alpha and beta that finds and resolves their posterior, or their maximum.

   Its coordinates are the logits of alpha and of beta / MAX_BETA. There the posterior is smooth
   and vanishes at infinity even if it sits on a bound, so a plain sum over equally spaced nodes
   converges exponentially. A node is a row of two coordinates and a log height. */

int MAX_NODES() { return 6000; }

// Nodes this many nats below the highest are the rim of the lattice.
real DEPTH() { return 9; }

// The largest `unevenness` at which the sum is accepted.
real EVEN_ENOUGH() { return 0.17; }

// The log-likelihood at each point, with the weights integrated out or at their best.
vector loglik_at(matrix point, int kind, int integrate,
                 tuple(int, array[,] int, array[,] int, matrix, array[,] int, array[,] int) record,
                 tuple(matrix, matrix) gauss) {
  int total = rows(record.4);
  array[size(spans_of(kind, record.5, record.6)), 2] int spans = spans_of(kind, record.5, record.6);
  vector[rows(point)] loglik;
  vector[total] based = rep_vector(0, total);
  real last_beta = -1;
  // The model-based probabilities are the dearest part, and points with one beta share them.
  for (i in sort_indices_asc(col(point, 2))) {
    real beta = MAX_BETA() * inv_logit(point[i, 2]);
    if (kind != MODEL_FREE() && beta != last_beta) based = model_based(record.4, beta);
    last_beta = beta;
    if (kind == MODEL_BASED()) {
      loglik[i] = sum(log(based));
      continue;
    }
    vector[total] free = model_free(record.1, record.2, record.3, inv_logit(point[i, 1]), beta);
    vector[total] lead = based - free;
    if (kind == MODEL_FREE()) {
      loglik[i] = span_loglik(free, lead, 1, total, 0);
    } else if (integrate) {
      loglik[i] = weights_integrated(free, lead, spans, gauss);
    } else {
      loglik[i] = sum(col(weights_maximised(free, lead, spans), 2));
    }
  }
  return loglik;
}

// The log density of a uniform prior, on the logit scale.
vector log_prior(vector x) {
  return log_inv_logit(x) + log1m_inv_logit(x);
}

// The row of the node at (x, y) among the first `count`, or 0.
int find(matrix node, int count, real x, real y) {
  for (i in 1 : count) {
    if (node[i, 1] == x && node[i, 2] == y) return i;
  }
  return 0;
}

int highest(vector height) {
  return sort_indices_desc(height)[1];
}

// The second difference of the height at the highest node, along each axis.
vector bend(matrix node, vector spacing) {
  int top = highest(col(node, 3));
  vector[2] fall = [0, 0]';
  for (axis in 1 : 2) {
    for (side in {-1, 1}) {
      real shift = side * spacing[axis];
      int i = find(node, rows(node), node[top, 1] + (axis == 1) * shift,
                   node[top, 2] + (axis == 2) * shift);
      if (i) fall[axis] += node[top, 3] - node[i, 3];
    }
  }
  return fall;
}

/* By axis, how unequally the mass falls on the three lattices that take every third line, along
   the axis or a diagonal: 0 if equally, 1 if all on one. Twice this is the relative error of
   those coarser lattices, and a third of the spacing at least cubes it. */
vector unevenness(matrix node, vector spacing, int has_alpha) {
  vector[rows(node)] mass = softmax(col(node, 3));
  array[4] vector[2] across = {[1, 0]', [0, 1]', [1, 1]', [1, -1]'};
  vector[4] size_of;
  for (d in 1 : 4) {
    vector[rows(node)] phase = node[ : , 1 : 2] * (across[d] ./ spacing) * (2 * pi() / 3);
    size_of[d] = hypot(dot_product(mass, cos(phase)), dot_product(mass, sin(phase)));
  }
  if (!has_alpha) return [0, size_of[2]]';
  // A diagonal ridge calls for both axes, but only once neither is to blame alone.
  return max(size_of[1 : 2]) > EVEN_ENOUGH() ? size_of[1 : 2] : rep_vector(max(size_of), 2);
}

/* Scan coarsely, spread from every node that matters to its neighbours, halve the spacing of
   any axis that is too coarse, and spread again.
   Returns the nodes, the spacing, and whether the work ended within MAX_NODES. */
tuple(matrix, vector, int)
    explore(int kind, int integrate,
            tuple(int, array[,] int, array[,] int, matrix, array[,] int, array[,] int) record,
            tuple(matrix, matrix) gauss) {
  int has_alpha = kind != MODEL_BASED();
  real depth = integrate ? DEPTH() : 0;
  real farthest = integrate ? 24 : 9;
  real slack = 0;  // how far below its peak the coarser lattice may have left a node
  vector[2] spacing = [1.5, 1.5]';
  matrix[MAX_NODES(), 3] node;
  array[MAX_NODES()] int has_spread = rep_array(0, MAX_NODES());
  int done = 0;
  int count = 0;
  for (x in (-4 * has_alpha) : (2 * has_alpha)) {
    for (y in -3 : 2) {
      count += 1;
      node[count, 1 : 2] = [x * spacing[1], y * spacing[2]];
    }
  }

  while (1) {
    if (count > done) {
      matrix[count - done, 2] point = node[done + 1 : count, 1 : 2];
      vector[count - done] height = loglik_at(point, kind, integrate, record, gauss);
      if (integrate) height += has_alpha * log_prior(col(point, 1)) + log_prior(col(point, 2));
      node[done + 1 : count, 3] = height;
      done = count;
    }

    real lowest = max(node[1 : done, 3]) - depth - slack;
    for (i in 1 : done) {
      if (has_spread[i] || node[i, 3] < lowest) continue;
      if (count + 4 > MAX_NODES()) return (node[1 : done], spacing, 0);
      has_spread[i] = 1;
      for (axis in (2 - has_alpha) : 2) {
        for (side in {-1, 1}) {
          real x = node[i, 1] + (axis == 1) * side * spacing[1];
          real y = node[i, 2] + (axis == 2) * side * spacing[2];
          if (fmax(abs(x), abs(y)) <= farthest && !find(node, count, x, y)) {
            count += 1;
            node[count, 1 : 2] = [x, y];
          }
        }
      }
    }
    if (count > done) continue;

    vector[2] fall = bend(node[1 : done], spacing);
    vector[2] excess = integrate ? unevenness(node[1 : done], spacing, has_alpha) - EVEN_ENOUGH()
                                 : fall - 0.01;
    if (max(excess) <= 0) break;
    for (axis in 1 : 2) {
      if (excess[axis] > 0) spacing[axis] /= 2;
    }
    slack = sum(fall) / 4;
    has_spread = rep_array(0, MAX_NODES());
  }
  return (node[1 : done], spacing, 1);
}
