"""One-sample SGD and Stiefel SGD as a researcher would write them in NumPy, PyTorch and JAX.

Each peer draws fresh samples inside the timed region. Compilation and warm-up are not timed.
"""
import time
from dataclasses import dataclass
from typing import Any, Callable

import numpy as np

EXPONENT = 0.35  # both alpha and beta
BIAS_RATE = 10.0  # 1 / (4 delta)

# Takes some steps, and returns how many, with the weights.
Advance = Callable[[], tuple[int, Any]]


@dataclass(frozen=True)
class Problem:
    algorithm: str  # sgd, stiefel (the rank-one form) or polar (the step as printed)
    root: Any
    signal: Any
    weights: Any
    eta: float


def make_problem(algorithm: str, d: int, width: int, precision: str) -> Problem:
    index = np.arange(1.0, d + 1)
    sigma = index**-EXPONENT
    signal = np.where(index <= d // 2, index ** (-2 * EXPONENT), 0.0)
    weights = np.random.default_rng(0).standard_normal((d, width)) / np.sqrt(d)
    if algorithm != "sgd":
        weights = weights @ np.linalg.inv(np.linalg.cholesky(weights.T @ weights)).T
    arrays = (np.sqrt(sigma), signal / np.linalg.norm(signal), weights)
    root, signal, weights = (a.astype(precision) for a in arrays)
    return Problem(algorithm, root, signal, weights, 0.01 / float(sigma.sum()))


def polar_coefficients(a: Any, inside: Any, whole: Any) -> tuple[Any, Any]:
    """The polar step is W += (mu W u + nu x) u^T, with inside = |u|^2 and whole = |x|^2."""
    gamma = (1 + a * a * (whole - inside) * inside) ** -0.5
    return -((gamma * a) ** 2) * (whole - inside) / (1 + gamma) - gamma * a, gamma * a


def chunk_length(problem: Problem) -> int:
    return int(np.clip(2**25 // problem.weights.size, 8, 1024))


def numpy_peer(problem: Problem) -> Advance:
    """BLAS in place, on Python floats, with NumPy's fastest generator."""
    from scipy.linalg import get_blas_funcs

    w = np.asfortranarray(problem.weights)
    gemv, ger, dot = get_blas_funcs(("gemv", "ger", "dot"), (w,))
    generator = np.random.Generator(np.random.SFC64(1))
    steps, width, eta, bias = chunk_length(problem), w.shape[1], problem.eta, 0.0

    def advance() -> tuple[int, Any]:
        nonlocal bias
        g = generator.standard_normal((steps, len(w)), dtype=w.dtype)
        labels = (g * g) @ problem.signal - problem.signal.sum()
        g *= problem.root
        for x, y in zip(g, labels.tolist()):
            u = gemv(1.0, w, x, trans=1)
            if problem.algorithm == "sgd":
                residual = y - dot(u, u) / width + bias
                bias -= BIAS_RATE * eta * residual
                ger(eta / 2 * residual, x, u, a=w, overwrite_a=1)
            else:
                mu, nu = polar_coefficients(eta / 2 * y, dot(u, u), dot(x, x))
                ger(1.0, gemv(mu, w, u, nu, x, overwrite_y=1), u, a=w, overwrite_a=1)
        return steps, w

    return advance


def torch_peer(problem: Problem) -> Advance:
    import torch

    root, signal, w = (torch.tensor(a) for a in (problem.root, problem.signal, problem.weights))
    steps = 1 if problem.algorithm == "polar" else chunk_length(problem)
    width, eta, bias = w.shape[1], problem.eta, 0.0

    def advance() -> tuple[int, Any]:
        nonlocal w, bias
        with torch.inference_mode():
            g = torch.randn(steps, len(w), dtype=w.dtype)
            for x, y in zip(g * root, ((g * g - 1) @ signal).tolist()):
                u = x @ w
                if problem.algorithm == "sgd":
                    residual = y - float(u @ u) / width + bias
                    bias -= BIAS_RATE * eta * residual
                    w.addr_(x, u, alpha=eta / 2 * residual)
                elif problem.algorithm == "stiefel":
                    mu, nu = polar_coefficients(eta / 2 * y, float(u @ u), float(x @ x))
                    w.addmm_(x.addmv_(w, u, beta=nu, alpha=mu)[:, None], u[None])
                else:
                    w.addr_(x - w @ u, u, alpha=eta / 2 * y)
                    values, vectors = torch.linalg.eigh(w.T @ w)
                    w = w @ (vectors * values.rsqrt() @ vectors.T)
        return steps, w.numpy()

    return advance


def jax_peer(problem: Problem) -> Advance:
    """A compiled scan that updates W in place."""
    import jax
    import jax.numpy as jnp

    dtype = problem.weights.dtype
    jax.config.update("jax_enable_x64", dtype == np.float64)
    (d, width), steps, eta = problem.weights.shape, chunk_length(problem), problem.eta

    def step(state: Any, sample: Any) -> tuple[Any, None]:
        (w, bias), (x, y) = state, sample
        u = x @ w
        if problem.algorithm == "sgd":
            residual = y - u @ u / width + bias
            bias -= BIAS_RATE * eta * residual
            return (w + jnp.outer(eta / 2 * residual * x, u), bias), None
        mu, nu = polar_coefficients(eta / 2 * y, u @ u, x @ x)
        return (w + jnp.outer(mu * (w @ u) + nu * x, u), bias), None

    def scan(state: Any, key: Any) -> Any:
        key, fresh = jax.random.split(key)
        g = jax.random.normal(fresh, (steps, d), dtype)
        return jax.lax.scan(step, state, (g * problem.root, (g * g - 1) @ problem.signal))[0], key

    compiled = jax.jit(scan, donate_argnums=0)
    state, key = (jnp.array(problem.weights), jnp.zeros((), dtype)), jax.random.key(1)

    def advance() -> tuple[int, Any]:
        nonlocal state, key
        state, key = compiled(state, key)
        return steps, state[0].block_until_ready()

    return advance


PEERS = {"NumPy": numpy_peer, "PyTorch": torch_peer, "JAX": jax_peer}


def steps_per_second(advance: Advance, seconds: float) -> float:
    """The best of at least two stretches, so that a disturbed one does not flatter us."""
    advance()
    rates: list[float] = []
    end = time.perf_counter() + seconds
    while len(rates) < 2 or time.perf_counter() < end:
        start = time.perf_counter()
        steps, weights = advance()
        rates.append(steps / (time.perf_counter() - start))
    if not np.isfinite(np.asarray(weights)).all():
        raise SystemExit("a peer diverged, so its timing is void")
    return max(rates)


def gemm_flops(precision: str) -> float:
    """Of a large square product: the practical limit of any dense kernel."""
    size = 2048
    a = np.random.default_rng(0).standard_normal((size, size)).astype(precision)
    b = a.copy()
    return 2 * size**3 * steps_per_second(lambda: (1, a @ b), 1.0)
