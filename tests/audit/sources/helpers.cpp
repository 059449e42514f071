// Prints each expectation of the extended shim's helpers that fails.
#include <cstdio>

#include "infershape_broadcast_util.h"
#include "infershape_reduce_util.h"
#include "opdev/platform.h"
#include "register/tilingdata_base.h"
#include "util/fp16.h"
#include "util/math_util.h"

using namespace Ops::Base;

#define EXPECT(condition) static_cast<void>((condition) || std::puts(#condition))

static std::string Broadcast(const gert::Shape& a, const gert::Shape& b)
{
    gert::Shape result;
    return BroadcastShape(&a, &b, &result) ? ToString(result) : "refused";
}

static std::string Reduced(const gert::Shape& x, const std::vector<int32_t>& axes, bool keep)
{
    gert::Shape result;
    const auto reduce = keep ? ReduceDimsWithKeepDims<int32_t> : ReduceDimsWithoutKeepDims<int32_t>;
    return reduce(&x, axes.data(), axes.size(), &result) == ge::GRAPH_SUCCESS ? ToString(result) : "refused";
}

BEGIN_TILING_DATA_DEF(Data)
TILING_DATA_FIELD_DEF(uint8_t, flag);
TILING_DATA_FIELD_DEF_ARR(int32_t, 2, dims);
END_TILING_DATA_DEF;

int main()
{
    EXPECT(Broadcast({-1, -1, -1, 1}, {7, 1, 0, 5, -1}) == "[7, -1, 0, 5, -1]");
    EXPECT(Broadcast({2}, {3}) == "refused" && Broadcast({0}, {3}) == "refused");
    EXPECT(Broadcast({2, 3}, {-2}) == "[-2]");
    EXPECT(Reduced({2, 3, 4}, {-1, 2, 0}, false) == "[3]" && Reduced({2, 3, 4}, {1}, true) == "[2, 1, 4]");
    EXPECT(Reduced({2}, {1}, true) == "refused" && Reduced({-2}, {5}, false) == "[-2]");
    EXPECT(Reduced({}, {-1}, true) == "[]" && Reduced({}, {3}, false) == "[]");
    EXPECT(IsUnknownShape({2, -1}) && !IsUnknownShape({-2}) && !IsUnknownRank({-2, 1}));
    EXPECT(CeilDiv(7, 2) == 4 && CeilDiv(-7, 2) == -3 && CeilDiv(7, 0) == 7 && FloorDiv(-7, 2) == -3);
    EXPECT(CeilAlign(7, 4) == 8 && CeilAlign(7, 0) == 0 && CeilAlign(INT_MAX, 4) == INT_MAX && FloorAlign(7, 4) == 4);
    EXPECT(fp16_t(1.0f).val == 0x3C00 && fp16_t(2049.0f) == 2048.0f);
    EXPECT(op::GetCurrentPlatformInfo().GetSocVersion() == op::SocVersion::ASCEND950);
    EXPECT(op::GetCurrentPlatformInfo().GetCurNpuArch() == NpuArch::DAV_3510);

    Data data;
    int32_t saved[4] = {5, 6};
    data.set_dims(saved);
    data.SaveToBuffer(saved, sizeof(saved));
    EXPECT(data.GetDataSize() == 16 && saved[1] == 5 && saved[2] == 6);
    std::puts("done");
}
