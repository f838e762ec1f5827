// Emscripten links these into the tests: see page.h. The page gives the module its `page`.
/* global FS, GL, LibraryManager, mergeInto, Module, UTF8ToString */
mergeInto(LibraryManager.library, {
    page_compile__deps: ["$FS"],
    page_compile: function (path, targets, resultPath) {
        FS.writeFile(UTF8ToString(resultPath), Module.page.compile(FS, UTF8ToString(path), targets));
    },
    page_create_context__deps: ["$GL"],
    page_create_context: function (version, width, height, stencil, antialias, hidden) {
        const gl = Module.page.createContext(version, width, height,
            { stencil: Boolean(stencil), antialias: Boolean(antialias) }, UTF8ToString(hidden));
        const context = GL.registerContext(gl, { majorVersion: version, enableExtensionsByDefault: true });
        GL.makeContextCurrent(context);
        return context;
    },
    page_use_context: function (context) {
        GL.makeContextCurrent(context);
    },
    page_destroy_context: function (context) {
        GL.getContext(context).GLctx.getExtension("WEBGL_lose_context").loseContext();
    },
    page_list_test: function (name, first, end) {
        Module.page.listTest(UTF8ToString(name), first, end);
    },
    page_name_row: function (name) {
        Module.page.nameRow?.(UTF8ToString(name));
    },
    page_skip_test: function (why) {
        Module.page.skipTest(UTF8ToString(why));
    },
});
