#pragma once

#include <type_traits>
#include <utility>

namespace assay {

/// Gives a member another value until the end of the scope.
template <typename T>
class Override {
 public:
  Override(T& place, std::type_identity_t<T> value)
      : place_(place), old_(std::exchange(place, std::move(value))) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { place_ = std::move(old_); }

 private:
  T& place_;
  T old_;
};

}  // namespace assay
