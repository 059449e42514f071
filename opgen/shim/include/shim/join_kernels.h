// CPU kernels for the `concat` and `split` tiling kinds. Not part of CANN.
// Like a device kernel, they know only the tiling data, the key, the block dim and the sizes of the list's members.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "shim/kernel.h"

namespace shim {
// One launch: `Data` is the operator's tiling data.
template <typename Data>
class Join {
public:
    Join(const KernelArgs& args, const KernelTensor& whole, const KernelTensor* members)
        : data_(*static_cast<const Data*>(args.tilingData)),
          whole_(whole),
          members_(members),
          rows_(args.tilingKey == kOneRow ? 1 : data_.rows),
          cores_(args.tilingKey == kEmpty ? 0 : args.blockDim)
    {
        int64_t columns = 0;
        for (int64_t k = 0; cores_ > 0 && k < data_.members; ++k) {
            columns += Width(k);
        }
        if (cores_ > 0 && (columns != data_.rowElements || data_.tile < 1)) {
            std::fputs("shim: the tiling data does not describe the members as columns of the whole tensor\n", stderr);
            std::abort();
        }
    }

    // Cores share the whole tensor, in row-major order.
    void Concat() const
    {
        for (int64_t core = 0; core < cores_; ++core) {
            int64_t k = 0;
            int64_t first = 0;  // the column at which member k starts
            for (int64_t at = Start(core), end = Start(core + 1); at < end;) {
                const int64_t column = at % data_.rowElements;
                if (column == 0) {
                    k = first = 0;
                }
                while (column >= first + Width(k)) {
                    first += Width(k++);
                }
                const int64_t count = Min(Min(end - at, first + Width(k) - column), data_.tile);
                Copy(whole_, at, members_[k], at / data_.rowElements * Width(k) + column - first, count);
                at += count;
            }
        }
    }

    // Cores share the members, laid end to end.
    void Split() const
    {
        for (int64_t core = 0; core < cores_; ++core) {
            int64_t first = 0;
            for (int64_t k = 0; k < data_.members; first += Width(k++)) {
                const int64_t width = Width(k);
                const int64_t end = Cut(Start(core + 1) - first * rows_, width * rows_);
                for (int64_t at = Cut(Start(core) - first * rows_, width * rows_); at < end;) {
                    const int64_t count = Min(Min(end - at, width - at % width), data_.tile);
                    Copy(members_[k], at, whole_, at / width * data_.rowElements + first + at % width, count);
                    at += count;
                }
            }
        }
    }

private:
    enum Key { kEmpty, kOneRow };

    static int64_t Min(int64_t a, int64_t b) { return a < b ? a : b; }
    int64_t Width(int64_t k) const { return members_[k].shape.GetShapeSize() / rows_; }

    int64_t Start(int64_t core) const
    {
        return Min(data_.total, core * data_.coreElements + Min(core, data_.extraCores) * data_.extraElements);
    }

    // The end of a share, moved down to a block boundary of a member of `count` elements.
    int64_t Cut(int64_t at, int64_t count) const
    {
        return at >= count ? count : (at < 0 ? 0 : at) / data_.unit * data_.unit;
    }

    static void Copy(const KernelTensor& target, int64_t to, const KernelTensor& source, int64_t from, int64_t count)
    {
        const int64_t size = ge::GetSizeByDataType(target.dtype);
        std::memcpy(static_cast<char*>(target.data) + to * size, static_cast<const char*>(source.data) + from * size,
                    static_cast<size_t>(count * size));
    }

    const Data& data_;
    const KernelTensor& whole_;
    const KernelTensor* members_;
    int64_t rows_;
    int64_t cores_;
};

// `Position` counts the input tensors before the streamed ones. If negative, it is -1 less the count of those after.
template <int Position>
const KernelTensor* Streamed(const KernelArgs& args, int64_t count)
{
    return args.inputs + (Position >= 0 ? Position : static_cast<int64_t>(args.inputCount) + Position + 1 - count);
}

template <typename Data, int Position>
void ConcatKernel(const KernelArgs& args)
{
    const int64_t members = static_cast<const Data*>(args.tilingData)->members;
    Join<Data>(args, args.outputs[0], Streamed<Position>(args, members)).Concat();
}

template <typename Data, int Position>
void SplitKernel(const KernelArgs& args)
{
    Join<Data>(args, *Streamed<Position>(args, 1), args.outputs).Split();
}
}  // namespace shim
