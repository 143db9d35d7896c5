// From a field's cells to pixels' values. NaN is no data, and a pixel has none exactly where the cell under it has none.
#include "kernel.h"

typedef VECTOR(float, 4) Four;

/// A place between the centres of cell `index` and the next, with a cell to spare on each side.
typedef struct { int32_t index; float part; } Between;

INLINE Between between(float position, int32_t count) {
    float centred = clamp(position - 0.5f, 1, (float)count - 2);
    int32_t index = (int32_t)centred;
    if (index > count - 3) index = count - 3;
    return (Between){index, centred - (float)index};
}

/// Catmull-Rom's weights of some of four cells, which are named as a vector's lanes.
#define CUBIC(part, cells) \
    (((powers[0].cells * (part) + powers[1].cells) * (part) + powers[2].cells) * (part) + powers[3].cells)
static const Four powers[] = {{-0.5f, 1.5f, -1.5f, 0.5f}, {1, -2.5f, 2, -0.5f}, {-0.5f, 0, 0.5f, 0}, {0, 1, 0, 0}};

INLINE Four weights_at(float part, PKInterpolation interpolation) {
    if (interpolation == PKInterpolationNearest) return part < 0.5f ? (Four){0, 1, 0, 0} : (Four){0, 0, 1, 0};
    if (interpolation == PKInterpolationLinear) return (Four){0, 1 - part, part, 0};
    return CUBIC(part, xyzw);
}

INLINE float total(Four four) { return (four.x + four.z) + (four.y + four.w); }

/// Unlike `clamp`, it lets NaN through.
INLINE float held(float value, float low, float high) { return least(high, most(low, value)); }

INLINE float sample(const float *cells, int32_t columns, Between x, Between y, PKInterpolation interpolation) {
    const float *first = cells + y.index * columns + x.index;
    float nearest = first[(x.part < 0.5f ? 0 : 1) + (y.part < 0.5f ? 0 : columns)];
    if (interpolation == PKInterpolationNearest || nearest != nearest) return nearest;
    Four corners = {first[0], first[1], first[columns], first[columns + 1]};
    if (corners.x == corners.y && corners.x == corners.z && corners.x == corners.w) return nearest;
    if (interpolation == PKInterpolationCubic) {
        Four down = weights_at(y.part, interpolation);
        Four row = (down.x * *(const Four *)(first - columns - 1) + down.y * *(const Four *)(first - 1)) +
                   (down.z * *(const Four *)(first + columns - 1) + down.w * *(const Four *)(first + 2 * columns - 1));
        float value = total(row * weights_at(x.part, interpolation));
        // Held between the four nearest cells, it invents no peak or trough.
        if (value == value)
            return held(value, least(least(corners.x, corners.y), least(corners.z, corners.w)),
                        most(most(corners.x, corners.y), most(corners.z, corners.w)));
    }
    Four weights = (Four){1 - x.part, x.part, 1 - x.part, x.part} * (Four){1 - y.part, 1 - y.part, y.part, y.part};
    // As an offset from the nearest, so that equal cells beside a gap give just their value.
    Four offsets = corners == corners ? (corners - nearest) * weights : (Four)0;
    return nearest + total(offsets) / total(corners == corners ? weights : (Four)0);
}

INLINE float mix(float from, float to, float part) { return from + (to - from) * part; }

enum { Lanes = 8 };
typedef VECTOR(float, Lanes) Floats;
typedef VECTOR(int32_t, Lanes) Wholes;

/// A row of cells at each pixel's column, and the lesser and greater of the two cells that the column lies between.
typedef struct { float values[PKPatchSide], low[PKPatchSide], high[PKPatchSide]; } Line;

// Interleave the first two, or the last two, of each four lanes.
#define FIRSTS(a, b) __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13)
#define LASTS(a, b) __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15)

/// `places` and `weights` must be filled up to a multiple of `Lanes`.
INLINE void interpolate_across(Line *line, const float *row, const Between *places, const float weights[4][PKPatchSide],
                               int width) {
    for (int x = 0; x < width; x += Lanes) {
        // Four cells of each pixel are loaded, and then turned into one vector for each of the four.
        Floats pixels[4], cells[4], parts[4];
        for (int n = 0; n < 4; n++) {
            pixels[n].lo = *(const Four *)(row + places[x + n].index - 1);
            pixels[n].hi = *(const Four *)(row + places[x + n + 4].index - 1);
        }
        const Floats early[] = {FIRSTS(pixels[0], pixels[2]), FIRSTS(pixels[1], pixels[3])};
        const Floats late[] = {LASTS(pixels[0], pixels[2]), LASTS(pixels[1], pixels[3])};
        cells[0] = FIRSTS(early[0], early[1]), cells[1] = LASTS(early[0], early[1]);
        cells[2] = FIRSTS(late[0], late[1]), cells[3] = LASTS(late[0], late[1]);
        for (int n = 0; n < 4; n++) parts[n] = cells[n] * *(const Floats *)(weights[n] + x);
        *(Floats *)(line->values + x) = (parts[0] + parts[2]) + (parts[1] + parts[3]);
        *(Floats *)(line->low + x) = cells[1] < cells[2] ? cells[1] : cells[2];
        *(Floats *)(line->high + x) = cells[1] > cells[2] ? cells[1] : cells[2];
    }
}

/// Where columns and rows run along the image, each row of cells is interpolated across once, for all pixels near it.
INLINE void sample_upright(float *out, ptrdiff_t stride, const float *cells, PKPatch patch,
                           PKInterpolation interpolation) {
    Between places[PKPatchSide];
    float weights[4][PKPatchSide];
    for (int x = 0; x < (patch.width + Lanes - 1) / Lanes * Lanes; x++) {
        places[x] = between(mix(patch.x[0], patch.x[1], ((float)x + 0.5f) / (float)patch.width), patch.columns);
        const Four across = weights_at(places[x].part, interpolation);
        for (int n = 0; n < 4; n++) weights[n][x] = across[n];
    }
    // The four rows in use, each in the slot of its number's last two bits.
    Line lines[4];
    int32_t rowInSlot[4] = {-1, -1, -1, -1};
    for (int y = 0; y < patch.height; y++, out += stride) {
        Between place = between(mix(patch.y[0], patch.y[2], ((float)y + 0.5f) / (float)patch.height), patch.rows);
        for (int32_t row = place.index - 1; row <= place.index + 2; row++) {
            if (rowInSlot[row & 3] == row) continue;
            rowInSlot[row & 3] = row;
            interpolate_across(&lines[row & 3], cells + row * patch.columns, places, weights, patch.width);
        }
        Four down = weights_at(place.part, interpolation);
        int above = (place.index - 1) & 3, upper = place.index & 3, lower = (place.index + 1) & 3, below = upper ^ 2;
        int gaps = 0;
        for (int x = 0; x < patch.width; x++) {
            float value = (down.x * lines[above].values[x] + down.y * lines[upper].values[x]) +
                          (down.z * lines[lower].values[x] + down.w * lines[below].values[x]);
            gaps |= value != value;
            out[x] = held(value, least(lines[upper].low[x], lines[lower].low[x]),
                          most(lines[upper].high[x], lines[lower].high[x]));
        }
        for (int x = 0; gaps && x < patch.width; x++)
            if (out[x] != out[x]) out[x] = sample(cells, patch.columns, places[x], place, interpolation);
    }
}

/// Where cells are several pixels wide, neighbours share their sixteen, so each is read once for all the lanes in it.
INLINE void sample_cubic_row(float *out, int width, const float *cells, int32_t columns, const int32_t *firsts,
                             const float *across, const float *down) {
    typedef bool Bits __attribute__((ext_vector_type(Lanes)));
    for (int start = 0; start < width; start += Lanes) {
        Floats east = *(const Floats *)(across + start), south = *(const Floats *)(down + start), values = 0;
        Floats right[] = {CUBIC(east, x), CUBIC(east, y), CUBIC(east, z), CUBIC(east, w)};
        Floats lower[] = {CUBIC(south, x), CUBIC(south, y), CUBIC(south, z), CUBIC(south, w)};
        Wholes own = *(const Wholes *)(firsts + start), pending = (Wholes){0, 1, 2, 3, 4, 5, 6, 7} < width - start;
        for (uint8_t bits; (bits = __builtin_bit_cast(uint8_t, CONVERT(pending != 0, Bits)));) {
            int32_t index = firsts[start + __builtin_ctz(bits)];
            const float *first = cells + index;
            Floats parts[4];
            for (int i = 0; i < 4; i++)
                parts[i] = ((lower[0] * first[i - 1 - columns] + lower[1] * first[i - 1]) +
                            (lower[2] * first[i - 1 + columns] + lower[3] * first[i - 1 + 2 * columns])) * right[i];
            Floats value = (parts[0] + parts[2]) + (parts[1] + parts[3]);
            float low = least(least(first[0], first[1]), least(first[columns], first[columns + 1]));
            float high = most(most(first[0], first[1]), most(first[columns], first[columns + 1]));
            value = value < low ? (Floats)low : value > high ? (Floats)high : value;
            values = own == index ? value : values;
            pending &= own != index;
        }
        for (int i = 0; i < Lanes && start + i < width; i++) out[start + i] = values[i];
    }
}

KERNEL void pk_sample_cells(float *out, ptrdiff_t stride, const float *cells, PKPatch patch,
                            PKInterpolation interpolation) {
    float skew = most(most(__builtin_fabsf(patch.x[2] - patch.x[0]), __builtin_fabsf(patch.x[3] - patch.x[1])),
                      most(__builtin_fabsf(patch.y[1] - patch.y[0]), __builtin_fabsf(patch.y[3] - patch.y[2])));
    if (skew <= 1e-3f * __builtin_fabsf(patch.x[1] - patch.x[0]))
        return sample_upright(out, stride, cells, patch, interpolation);
    for (int y = 0; y < patch.height; y++, out += stride) {
        float down = ((float)y + 0.5f) / (float)patch.height;
        float leftX = mix(patch.x[0], patch.x[2], down), rightX = mix(patch.x[1], patch.x[3], down);
        float leftY = mix(patch.y[0], patch.y[2], down), rightY = mix(patch.y[1], patch.y[3], down);
        Between columns[PKPatchSide], rows[PKPatchSide];
        for (int x = 0; x < patch.width; x++) {
            float across = ((float)x + 0.5f) / (float)patch.width;
            columns[x] = between(mix(leftX, rightX, across), patch.columns);
            rows[x] = between(mix(leftY, rightY, across), patch.rows);
        }
        bool isShared = interpolation == PKInterpolationCubic &&
                        3 * (__builtin_fabsf(rightX - leftX) + __builtin_fabsf(rightY - leftY)) < patch.width;
        if (isShared) {
            int32_t firsts[PKPatchSide] = {0};
            float across[PKPatchSide] = {0}, down[PKPatchSide] = {0};
            for (int x = 0; x < patch.width; x++)
                firsts[x] = rows[x].index * patch.columns + columns[x].index, across[x] = columns[x].part,
                down[x] = rows[x].part;
            sample_cubic_row(out, patch.width, cells, patch.columns, firsts, across, down);
        }
        for (int x = 0; x < patch.width; x++)
            if (!isShared || out[x] != out[x]) out[x] = sample(cells, patch.columns, columns[x], rows[x], interpolation);
    }
}

KERNEL bool pk_are_alike(const float *cells, ptrdiff_t count) {
    typedef uint32_t __attribute__((may_alias)) Bits;
    const Bits *bits = (const Bits *)cells;
    uint32_t differences = 0;
    for (ptrdiff_t index = 1; index < count; index++) differences |= bits[index] ^ bits[0];
    return differences == 0;
}

KERNEL void pk_survey_plots(uint32_t *plots, const float *cells, ptrdiff_t side) {
    typedef VECTOR(uint32_t, PKPlotSide) Row;
    for (ptrdiff_t top = 0; top < side; top += PKPlotSide) {
        for (ptrdiff_t left = 0; left < side; left += PKPlotSide) {
            const float *corner = cells + top * side + left;
            uint32_t first = __builtin_bit_cast(uint32_t, *corner);
            Row differences = 0;
            for (ptrdiff_t y = 0; y < PKPlotSide; y++) differences |= *(const Row *)(corner + y * side) ^ first;
            *plots++ = __builtin_reduce_or(differences) ? PKVariedPlot : first;
        }
    }
}
