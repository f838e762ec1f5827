// Prints the tables of docs/three.md. It draws the same scenes with oitc, three.js's oitPass and
// Babylon.js's depth peeling, in one Chromium. An argument picks tables by a pattern.
import { openBrowser } from "../../browser/browser.js";

const MEASURE = "/tests/bench/browser/measure.js";
const SCRIPT_TIME = "/tests/bench/browser/script_time.js";
const TIMED = ["8 full-screen layers", "40 crossing shards", "a head of hair", "an assembly of 2,000 parts", "300 soft particles, unlit", "8 full-screen layers, unlit"];
const ASSEMBLIES = {
    "nothing transparent": { count: 2000, transparent: false },
    "1 material": { count: 1 },
    "50 materials": { count: 50 },
    "2,000 materials": { count: 2000 },
    "2,000 with onBeforeCompile": { count: 2000, kind: "hooked" },
    "2,000 ShaderMaterials": { count: 2000, kind: "custom" },
};
const SCRIPT_ROUNDS = 8;

/** Gives a function that draws some frames, and tells the least CPU time that the page's thread took for that. */
async function openAssembly(browser, assembly, adopt) {
    await browser.visit("/");
    await browser.call(SCRIPT_TIME, "showAssembly", assembly, adopt);
    const session = await browser.page.context().newCDPSession(browser.page);
    await session.send("Performance.enable");
    const clock = async () => (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
    let least = Infinity;
    return async () => {
        const start = await clock();
        const draws = await browser.call(SCRIPT_TIME, "drawFrames");
        return { draws, time: least = Math.min(least, await clock() - start) };
    };
}

async function measureScriptTimes(browser) {
    const plainBrowser = await openBrowser();
    const rows = [];
    for (const [label, assembly] of Object.entries(ASSEMBLIES)) {
        const [timePlain, timeAdopted] = [await openAssembly(plainBrowser, assembly, false), await openAssembly(browser, assembly, true)];
        let plain, adopted;
        for (let round = 0; round < SCRIPT_ROUNDS; round++)
            [plain, adopted] = [await timePlain(), await timeAdopted()];
        const ratio = adopted.time / plain.time;
        rows.push([label, { "a frame": ratio, "a draw call": ratio * plain.draws / adopted.draws }]);
    }
    await plainBrowser.close();
    return rows;
}

async function measureErrors(browser) {
    const rows = [];
    for (let family = 0, result; (result = await browser.call(MEASURE, "measureError", family)); family++)
        if (result.errors)
            rows.push([result.name, result.errors]);
    const meanOf = (name) => rows.reduce((sum, [, errors]) => sum + errors[name], 0) / rows.length;
    return [...rows, ["mean", Object.fromEntries(Object.keys(rows[0][1]).map((name) => [name, meanOf(name)]))]];
}

async function measureFrameTimes(browser) {
    const rows = [];
    for (const name of TIMED) {
        const { "three.js plain": plain, ...times } = await browser.call(MEASURE, "measureTime", name);
        const ours = Object.keys(times).filter((contender) => contender.startsWith("sliced"));
        rows.push([name, Object.fromEntries([
            ...Object.entries(times).map(([contender, ms]) => [contender, ms / plain]),
            ...ours.map((contender) => [`${contender} / B.`, times[contender] / times["Babylon peeling"]]),
        ])]);
    }
    return rows;
}

const TABLES = {
    "Script time, over plain three.js's": measureScriptTimes,
    "Error, in 8-bit sRGB steps": measureErrors,
    "Frame time, over plain three.js's": measureFrameTimes,
};

const browser = await openBrowser();
for (const [title, measure] of Object.entries(TABLES)) {
    if (!new RegExp(process.argv[2] ?? "", "i").test(title))
        continue;
    await browser.visit("/");
    const rows = await measure(browser);
    const names = Object.keys(rows[0][1]);
    console.log(`\n${title.padEnd(36)}${names.map((name) => name.padStart(17)).join("")}`);
    for (const [label, values] of rows)
        console.log(label.padEnd(36) + names.map((name) => values[name].toFixed(2).padStart(17)).join(""));
}
console.log([...new Set(browser.takeComplaints())].join("\n"));
await browser.close();
