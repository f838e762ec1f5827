import { memoryReader } from "../reading.js";
import { serve } from "../serve.js";

const answer = serve((news) => postMessage(news), memoryReader({}));
onmessage = (event) => answer(event.data);
