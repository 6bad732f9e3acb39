#include "support/workers.h"

#include <atomic>
#include <latch>
#include <stdexcept>
#include <thread>
#include <vector>

#include <gmock/gmock.h>

namespace assay {
namespace {

TEST(Workers, NestedWorkRunsOnceAndNeverOnMoreThreadsThanAsked) {
  constexpr size_t kSize = 20;
  for (const unsigned count : {1U, 2U, 5U}) {
    const Workers workers(count);
    std::vector<int> calls(kSize * kSize);
    std::atomic<unsigned> running = 0;
    std::atomic<bool> is_crowded = false;
    workers.for_each(kSize, [&](size_t outer) {
      workers.for_each(kSize, [&](size_t inner) {
        if (++running > count) is_crowded = true;
        std::this_thread::yield();
        ++calls[(outer * kSize) + inner];
        --running;
      });
    });
    EXPECT_THAT(calls, testing::Each(1));
    EXPECT_FALSE(is_crowded);
  }
}

TEST(Workers, NestedWorkGetsTheThreadThatTheOuterWorkLeaves) {
  const Workers workers(2);
  std::latch both_outer(2);
  std::latch both_inner(2);
  std::vector<std::thread::id> threads(2);
  const auto meet = [&](size_t index) {
    both_inner.arrive_and_wait();
    threads[index] = std::this_thread::get_id();
  };
  workers.for_each(2, [&](size_t index) {
    both_outer.arrive_and_wait();
    if (index == 1) workers.for_each(2, meet);
  });
  EXPECT_NE(threads[0], threads[1]);
}

TEST(Workers, RethrowsTheFailureOfTheLowestIndex) {
  const auto fail_from_three = [](size_t index) {
    if (index >= 3) throw std::runtime_error(std::to_string(index));
  };
  EXPECT_THAT([&] { Workers(4).for_each(100, fail_from_three); },
              testing::ThrowsMessage<std::runtime_error>("3"));
}

}  // namespace
}  // namespace assay
