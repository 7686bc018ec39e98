# The grid preprint's recipe for one participant's hybrid: JAGS, then bridge sampling.
# Usage: Rscript grid_recipe.R MODEL.jags DATA.json RESULT.json
suppressPackageStartupMessages({
  library(rjags)
  library(bridgesampling)
})
files <- commandArgs(trailingOnly = TRUE)
given <- jsonlite::fromJSON(files[2])
started <- proc.time()
set.seed(1)

# What does not depend on the parameters is computed once, outside the sampler.
presses <- length(given$key)
counts <- matrix(1, given$keys, 8)
latest <- matrix(1, max(given$state), given$keys)
expected <- slot <- matrix(0, presses, given$keys)
for (n in seq_len(presses)) {
  expected[n, ] <- counts %*% given$ahead[n, ] / rowSums(counts)
  slot[n, ] <- latest[given$state[n], ]
  latest[given$state[n], given$key[n]] <- n + 1
  if (given$learns[n] && given$direction[n]) {
    counts[given$key[n], given$direction[n]] <- counts[given$key[n], given$direction[n]] + 1
  }
}
pressed <- cbind(seq_len(presses), given$key)
data <- c(
  given[c("keys", "trials", "trial", "key", "reward", "learns")],
  list(presses = presses, expected = expected, slot = slot, own = slot[pressed])
)

# Four chains, 300 draws of burn-in (during which JAGS adapts), then 500 draws thinned by 2.
seeds <- lapply(1:4, function(i) list(.RNG.name = "base::Mersenne-Twister", .RNG.seed = i))
sampler <- jags.model(files[1], data, seeds, n.chains = 4, n.adapt = 300, quiet = TRUE)
draws <- coda.samples(sampler, c("alpha", "beta", "w"), 1000, thin = 2, progress.bar = "none")

log_posterior <- function(pars, data) {
  alpha <- pars[[1]]
  beta <- pars[[2]]
  w <- pars[2 + data$trial]
  own <- data$own
  reward <- data$reward
  rate <- alpha * data$learns
  value <- numeric(presses + 1)
  for (n in seq_len(presses)) {
    value[n + 1] <- value[own[n]] + rate[n] * (reward[n] - value[own[n]])
  }
  free <- matrix(exp(beta * value)[data$slot], presses)
  based <- exp(-beta * data$expected)
  sum(log(w * based[pressed] / rowSums(based) + (1 - w) * free[pressed] / rowSums(free))) - log(10)
}
lower <- setNames(rep(0, nvar(draws)), varnames(draws))
upper <- replace(lower + 1, "beta", 10)
warned <- FALSE
bridge <- withCallingHandlers(
  bridge_sampler(
    draws,
    log_posterior = log_posterior, data = data, lb = lower, ub = upper, silent = TRUE
  ),
  warning = function(w) {
    warned <<- TRUE
    invokeRestart("muffleWarning")
  }
)

spent <- proc.time() - started
result <- list(seconds = spent[[1]] + spent[[2]], lml = bridge$logml, warned = warned)
jsonlite::write_json(result, files[3], auto_unbox = TRUE, digits = NA)
