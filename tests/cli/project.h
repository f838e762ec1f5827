/* Small materials, and ways to see what the command did with them. */
#ifndef TEST_CLI_PROJECT_H
#define TEST_CLI_PROJECT_H

#include "support.h"

/* This build's command, unless scripts/ports has put another in its place. */
const char *oitc_path(void);

/* Whether that is the port of this name: "windows", "wasm" or "off_linux". */
bool is_port(const char *name);

#define oitc(...) run(oitc_path(), __VA_ARGS__)
#define oitc_passes(...) expect_status(oitc(__VA_ARGS__), 0)
#define oitc_fails(...) expect_status(oitc(__VA_ARGS__), 1)

/* `alpha` is a GLSL expression; `before` goes ahead of main. */
void write_material_with(const char *path, const char *header, const char *before,
                         const char *alpha);
void write_material(const char *path, const char *alpha);
void write_broken_material(const char *path);

/* materials/m000.mat and on. */
void write_materials(int count);

/* The names and contents of the files in a folder, without its hidden state. */
char *contents_of(const char *folder);

/* The same with inodes and times, so that it changes if any file was so much as touched. */
char *stamps_of(const char *folder);

#endif
