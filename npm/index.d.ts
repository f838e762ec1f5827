/** Each option but `files` means what the command's option of the same name does. */
export interface CompileOptions {
    /** A .mat, .gltf or .glb file. */
    path: string;
    /** Every file that may be read, by its path. Without it, Node reads from disk. */
    files?: Record<string, string | Uint8Array | ArrayBuffer>;
    /** Such as `["es300", "gl330"]`. Default: es300. */
    targets?: string[];
    /** Such as `["weighted"]`. Default: all. */
    techniques?: string[];
    /** Lua files. */
    rules?: string[];
    /** Folders to look for #include files in. */
    include?: string[];
    /** Each is NAME or NAME=VALUE. */
    defines?: string[];
    werror?: boolean;
    /** In seconds, for one step of a material. */
    timeLimit?: number;
    /** In MiB. */
    memoryLimit?: number;
}

export interface Material {
    name: string;
    /** Such as "opaque" or "oit". */
    class: string;
    /** Why it has that class, the main reason first. */
    reasons: string[];
    /** Its shaders, header and manifest, by file name. */
    files: Record<string, string>;
}

export interface Diagnostic {
    severity: "note" | "warning" | "error";
    path: string;
    /** From 1; 0 where there is none. */
    line: number;
    column: number;
    message: string;
    /** All of it, ready to print: place, message, source line and caret. */
    text: string;
}

export interface CompileResult {
    ok: boolean;
    /** Those that compiled; a model's in its own order. */
    materials: Material[];
    /** The files that go once into each output folder, by name. Empty if no material compiled. */
    runtime: Record<string, string>;
    diagnostics: Diagnostic[];
    /** Every file that was read. */
    dependencies: string[];
}

/**
 * Compiles one file in a worker, and writes nothing. Bad input gives `ok: false` and diagnostics;
 * a bad option rejects with a TypeError.
 */
export function compile(options: CompileOptions): Promise<CompileResult>;
