#include "verify/scalars/polynomial.hpp"

#include <atomic>
#include <stdexcept>

// Last, because it defines `ulong` and `slong` as macros.
#include <flint/fmpq_mpoly.h>

namespace quadlaw::verify {
namespace {

/// The one ring of all polynomials. It is only ever read, so threads can share it.
const fmpq_mpoly_ctx_struct* ring() {
  static const fmpq_mpoly_ctx_struct context = [] {
    fmpq_mpoly_ctx_struct made;
    fmpq_mpoly_ctx_init(&made, Symbols::kCapacity, ORD_LEX);
    return made;
  }();
  return &context;
}

/// FLINT keeps spare integers for each thread, and frees them only when told to.
struct FlintCache {
  ~FlintCache() { flint_cleanup(); }
};

struct FlintRational {
  FlintRational() { fmpq_init(value); }
  FlintRational(const FlintRational&) = delete;
  ~FlintRational() { fmpq_clear(value); }
  fmpq_t value;
};

}  // namespace

struct Polynomial::Data {
  explicit Data(long from) : source(from) {
    thread_local const FlintCache freed_when_the_thread_ends;
    fmpq_mpoly_init(value, ring());
  }
  Data(const Data&) = delete;
  ~Data() { fmpq_mpoly_clear(value, ring()); }

  /// Calls `write(result, arguments…, ring)`, which is the shape of FLINT's functions.
  template <class Write, class... Arguments>
  static Polynomial make(long from, const Write& write, const Arguments&... arguments) {
    auto result = std::make_shared<Data>(from);
    write(result->value, arguments..., ring());
    if (fmpq_mpoly_is_fmpq(result->value, ring()) != 0) result->source = 0;
    return Polynomial(std::shared_ptr<const Data>(std::move(result)));
  }

  long shared_source(const Data& other) const {
    if (source != 0 && other.source != 0 && source != other.source) {
      throw std::invalid_argument("these polynomials take their symbols from two sources");
    }
    return source != 0 ? source : other.source;
  }

  template <class Write>
  Polynomial combine(const Write& write, const Data& other) const {
    return make(shared_source(other), write, value, other.value);
  }

  /// FLINT's number for a symbol that may occur in this polynomial.
  slong variable(const Data& symbol) const {
    shared_source(symbol);
    for (slong i = 0; i < Symbols::kCapacity; ++i) {
      if (fmpq_mpoly_is_gen(symbol.value, i, ring()) != 0) return i;
    }
    throw std::invalid_argument("a single symbol is needed here");
  }

  fmpq_mpoly_t value;
  long source;  ///< the Symbols that it came from; 0 for a constant
};

Polynomial::Polynomial(const Rational& value) {
  FlintRational number;
  fmpq_set_mpq(number.value, value.backend().data());
  data_ = Data::make(0, fmpq_mpoly_set_fmpq, number.value).data_;
}

Polynomial operator+(const Polynomial& a, const Polynomial& b) {
  return a.data_->combine(fmpq_mpoly_add, *b.data_);
}

Polynomial operator-(const Polynomial& a, const Polynomial& b) {
  return a.data_->combine(fmpq_mpoly_sub, *b.data_);
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  return a.data_->combine(fmpq_mpoly_mul, *b.data_);
}

Polynomial operator/(const Polynomial& a, const Polynomial& b) {
  const Rational divisor = b.constant();
  if (divisor == 0) throw std::domain_error("a polynomial was divided by zero");
  return a * Polynomial(1 / divisor);
}

bool operator==(const Polynomial& a, const Polynomial& b) {
  a.data_->shared_source(*b.data_);
  return fmpq_mpoly_equal(a.data_->value, b.data_->value, ring()) != 0;
}

Rational Polynomial::constant() const {
  if (data_->source != 0) throw std::domain_error("a constant is needed here");
  FlintRational number;
  fmpq_mpoly_get_fmpq(number.value, data_->value, ring());
  Rational result;
  fmpq_get_mpq(result.backend().data(), number.value);
  return result;
}

Index Polynomial::terms() const { return fmpq_mpoly_length(data_->value, ring()); }

std::string Polynomial::text() const {
  const std::unique_ptr<char, decltype(&flint_free)> written(
      fmpq_mpoly_get_str_pretty(data_->value, nullptr, ring()), flint_free);
  return written.get();
}

Polynomial Polynomial::power(unsigned exponent) const {
  return Data::make(data_->source, fmpq_mpoly_pow_ui, data_->value, exponent);
}

Polynomial Polynomial::derivative(const Polynomial& symbol) const {
  return Data::make(data_->source, fmpq_mpoly_derivative, data_->value,
                    data_->variable(*symbol.data_));
}

Polynomial Polynomial::coefficient(const Polynomial& symbol, unsigned exponent) const {
  const slong variable = data_->variable(*symbol.data_);
  const ulong wanted = exponent;
  return Data::make(data_->source, fmpq_mpoly_get_coeff_vars_ui, data_->value, &variable, &wanted,
                    1);
}

int Polynomial::degree(const Polynomial& symbol) const {
  return static_cast<int>(
      fmpq_mpoly_degree_si(data_->value, data_->variable(*symbol.data_), ring()));
}

Polynomial Polynomial::substitute(const Polynomial& symbol, const Polynomial& value) const {
  Polynomial result;
  for (int k = degree(symbol); k >= 0; --k) {
    result = result * value + coefficient(symbol, static_cast<unsigned>(k));
  }
  return result;
}

Symbols::Symbols() {
  static std::atomic<long> sources = 0;
  source_ = ++sources;
}

Polynomial Symbols::scalar() {
  if (used_ == kCapacity) throw std::length_error("this source has no symbols left");
  return Polynomial::Data::make(source_, fmpq_mpoly_gen, used_++);
}

PolynomialMatrix Symbols::matrix(Index rows, Index columns) {
  PolynomialMatrix a(rows, columns);
  for (Polynomial& entry : a.reshaped()) entry = scalar();
  return a;
}

PolynomialMatrix Symbols::symmetric(Index d) {
  PolynomialMatrix a(d, d);
  for (Index i = 0; i < d; ++i) {
    for (Index j = 0; j <= i; ++j) a(i, j) = a(j, i) = scalar();
  }
  return a;
}

PolynomialMatrix Symbols::diagonal(Index d) {
  PolynomialMatrix a(d, d);
  for (Index i = 0; i < d; ++i) a(i, i) = scalar();
  return a;
}

// Integrates out one symbol at a time: E gᵏ is (k − 1)(k − 3)⋯1 for even k, and 0 for odd k.
Polynomial gaussian_mean(const Polynomial& p, const PolynomialMatrix& normals) {
  Polynomial mean = p;
  for (const Polynomial& g : normals.reshaped()) {
    Polynomial sum;
    Polynomial moment = 1;
    for (int k = 0, degree = mean.degree(g); k <= degree; k += 2) {
      sum += moment * mean.coefficient(g, static_cast<unsigned>(k));
      moment *= k + 1;
    }
    mean = sum;
  }
  return mean;
}

PolynomialMatrix gaussian_mean(const PolynomialMatrix& a, const PolynomialMatrix& normals) {
  return a.unaryExpr([&](const Polynomial& entry) { return gaussian_mean(entry, normals); });
}

PolynomialMatrix as_polynomials(const RationalMatrix& a) {
  return a.unaryExpr([](const Rational& entry) { return Polynomial(entry); });
}

RationalMatrix as_rationals(const PolynomialMatrix& a) {
  return a.unaryExpr([](const Polynomial& entry) { return entry.constant(); });
}

}  // namespace quadlaw::verify
