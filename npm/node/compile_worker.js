import { parentPort } from "node:worker_threads";
import { serve } from "../serve.js";
import { disk } from "./files.js";

parentPort?.on("message", serve((news) => parentPort?.postMessage(news), disk));
