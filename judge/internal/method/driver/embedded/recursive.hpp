// Lets a lambda call itself through "this auto&& self" where the compiler does not yet have that.
// The judge puts CPJUDGE_RECURSIVE before such a lambda, and CPJUDGE_THIS in place of the keyword.

#ifdef __cpp_explicit_this_parameter
#define CPJUDGE_RECURSIVE
#define CPJUDGE_THIS this
#else
#include <utility>

namespace cpjudge {

// The lambda gets a Self, and not its Recursive, whose result may still wait to be deduced from its own.
template <class Lambda> class Self {
 public:
  explicit Self(Lambda &lambda) : lambda_(&lambda) {}
  template <class... Args> decltype(auto) operator()(Args &&...args) const {
    return (*lambda_)(*this, std::forward<Args>(args)...);
  }

 private:
  Lambda *lambda_;
};

template <class Lambda> class Recursive {
 public:
  explicit Recursive(Lambda lambda) : lambda_(std::move(lambda)) {}
  template <class... Args> decltype(auto) operator()(Args &&...args) const {
    const Self<Lambda> self(lambda_);
    return lambda_(self, std::forward<Args>(args)...);
  }

 private:
  mutable Lambda lambda_;
};

// An operator takes the lambda, so that nothing need be added where it ends.
struct Recursion {
  template <class Lambda> Recursive<Lambda> operator*(Lambda lambda) const {
    return Recursive<Lambda>(std::move(lambda));
  }
};

} // namespace cpjudge

#define CPJUDGE_RECURSIVE ::cpjudge::Recursion() *
#define CPJUDGE_THIS
#endif
