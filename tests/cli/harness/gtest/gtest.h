// This folder declares just enough of gtest and of the vendor's harness to type-check generated tests.
#pragma once

#define TEST(suite, name) void suite##_##name()
#define EXPECT_TRUE(condition) static_cast<void>(condition)
#define EXPECT_FALSE EXPECT_TRUE
#define EXPECT_EQ(a, b) EXPECT_TRUE((a) == (b))
