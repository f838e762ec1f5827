/* What library.js gives the tests that run in a browser. */
#ifndef TEST_PAGE_H
#define TEST_PAGE_H

/* Compiles a file of the working folder on the test's server, and writes the result to a file. */
void page_compile(const char *path, unsigned targets, const char *result_path);

/* A current WebGL context on a new canvas. `hidden` lists extensions, each as -GL_NAME. */
int page_create_context(int version, int width, int height, int stencil, int antialias,
                        const char *hidden);
void page_use_context(int context);
void page_destroy_context(int context);

void page_list_test(const char *name, int first, int end);
void page_name_row(const char *name); /* of the test that is listed next */
void page_skip_test(const char *why);

void *emscripten_webgl_get_proc_address(const char *name);

#endif
