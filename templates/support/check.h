// OP_CHECK_IF, where CANN has not defined it: in version 8.1, and in aclnn code of any version.
#pragma once

#ifndef OP_CHECK_IF
#define OP_CHECK_IF(condition, log, action)     \
    do {                                        \
        if (__builtin_expect((condition), 0)) { \
            log;                                \
            action;                             \
        }                                       \
    } while (0)
#endif
