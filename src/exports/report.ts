export type { ReportOptions } from "../report/html/run-context.js";
export { writeReport } from "../report/write-report.js";
