/* The shaders that the benchmark compiles, and the files that each tool wants them in. */
#ifndef BENCH_COMPILE_INPUTS_H
#define BENCH_COMPILE_INPUTS_H

#include <stdbool.h>

/* GLSL without its #version line. */
typedef struct Program {
    const char *name;
    const char *vertex, *fragment;
    bool is_450; /* or else ES 3.00 */
} Program;

/* A lit shader, lengthened by functions that main calls. */
Program lit_program(const char *name, int lobes, bool is_450);
Program program_from_files(const char *vertex_path, const char *fragment_path);

/* one.mat; own.vert and own.frag to validate; spirv.vert and spirv.frag for SPIR-V. */
void write_single(const Program *program);

/* No two of them are the same. With a `texture`, all take their alpha from that image. */
void write_batch(const Program *program, const char *folder, int count, const char *texture);

void write_noise_image(const char *path, int size);

#endif
