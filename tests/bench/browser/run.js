// Draws the same scenes with oitc, three.js's oitPass and Babylon.js's depth peeling, in one
// Chromium, and prints each one's error and frame time.
import { openBrowser } from "../../browser/browser.js";

const MEASURE = "/tests/bench/browser/measure.js";
const SHARDS = 1;
const TIMED = [{ layers: 8, lights: 8 }, { family: SHARDS, lights: 8 }, { layers: 8, lights: 0 }];

function printTable(title, rows) {
    const names = Object.keys(rows[0][1]);
    console.log(`\n${title.padEnd(34)}${names.map((name) => name.padStart(17)).join("")}`);
    for (const [label, values] of rows)
        console.log(label.padEnd(34) + names.map((name) => values[name].toFixed(2).padStart(17)).join(""));
}

const browser = await openBrowser();
// First, since the other contenders leave three.js's code tuned to other objects.
const scriptRows = [];
for (const [materials, transparent] of [[2000, false], [1, true], [50, true], [2000, true]]) {
    const label = `${materials} ${transparent ? "transparent" : "opaque"} materials`;
    scriptRows.push([label, await browser.call("/tests/bench/browser/script_time.js", "measureScriptTime", { materials, transparent })]);
}
printTable("Script time, over plain three.js's", scriptRows);

const errorRows = [];
for (let family = 0, result; (result = await browser.call(MEASURE, "measureError", family)); family++)
    if (result.errors)
        errorRows.push([result.name, result.errors]);
const mean = Object.fromEntries(Object.keys(errorRows[0][1]).map((name) =>
    [name, errorRows.reduce((sum, [, errors]) => sum + errors[name], 0) / errorRows.length]));
printTable("RMSE, in 8-bit sRGB steps", [...errorRows, ["mean", mean]]);

const timeRows = [];
for (const job of TIMED) {
    const { name, times } = await browser.call(MEASURE, "measureTime", job);
    console.error(`Timed ${name}.`);
    timeRows.push([name, { ...times, "oitc / peeling": times.oitc / times["Babylon peeling"], "oitc / plain": times.oitc / times["three.js plain"] }]);
}
printTable("Median frame, in ms at 320x180", timeRows);
console.log([...new Set(browser.takeComplaints())].join("\n"));
await browser.close();
