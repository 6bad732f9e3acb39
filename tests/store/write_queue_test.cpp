#include "store/write_queue.h"

#include <gtest/gtest.h>

#include "harness/workspace.h"

namespace assay::testing {
namespace {

/// With a thread of its own, and without.
class QueuedWrites : public ::testing::TestWithParam<bool> {
 protected:
  void add_number(store::WriteQueue& writes, int number) {
    writes.add([this, number] { index.database().run("INSERT INTO numbers VALUES (?)", number); });
  }
  std::string committed() const { return space.query("SELECT n FROM numbers ORDER BY rowid"); }
  void SetUp() override { index.database().execute("CREATE TABLE numbers (n)"); }

  Workspace space;
  Progress quiet;
  store::Index index{space.index(), quiet};
};

INSTANTIATE_TEST_SUITE_P(Threads, QueuedWrites, ::testing::Bool());

TEST_P(QueuedWrites, WhatNoCommitFollowsIsRolledBack) {
  {
    store::WriteQueue writes(index, GetParam());
    for (const int number : {3, 1, 2}) add_number(writes, number);
    writes.add_commit();
    add_number(writes, 4);
  }
  EXPECT_EQ(committed(), "3\n1\n2\n");
}

TEST_P(QueuedWrites, AFailureStopsTheLaterJobsAndReachesTheCaller) {
  {
    store::WriteQueue writes(index, GetParam());
    add_number(writes, 1);
    writes.add_commit();
    add_number(writes, 2);
    writes.add([] { throw Error("the disk is full"); });
    writes.add_commit();
    EXPECT_THROW(writes.finish(), Error);
  }
  EXPECT_EQ(committed(), "1\n");
}

TEST_P(QueuedWrites, OthersGoOnReadingWhileMoreThanTheCacheIsHeldBack) {
  store::WriteQueue writes(index, GetParam());
  add_number(writes, 1);
  writes.add([this] { index.hold_back_writes(true); });
  writes.add_commit();
  writes.finish();
  const store::Database other(space.index(), store::Database::Mode::kRead);
  other.execute("PRAGMA busy_timeout = 0");
  writes.add([this] { index.database().run("INSERT INTO numbers VALUES (zeroblob(80000000))"); });
  writes.finish();
  EXPECT_EQ(other.scalar("SELECT count(*) FROM numbers"), 1);
}

}  // namespace
}  // namespace assay::testing
