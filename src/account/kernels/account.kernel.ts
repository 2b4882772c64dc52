export { addTrade, book, closePosition, listHeld } from "./book";
export { clearOrders, gather, price, shrink, splitClosing } from "./fills";
export { placeColumns, placeRows, setCosts } from "./state";
