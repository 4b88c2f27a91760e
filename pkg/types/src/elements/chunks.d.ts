import type { Controls, controlsOf } from "../recommender/controls.js";
import type { Store } from "../store/store.js";
import type { OwnEvent, Query, Recommendation, Recommender, ReportSettings } from "../types.js";
import type { Room } from "./list/room.js";
import type { Page, PageUpdate } from "./page.js";
import type { ElementEventDetails } from "./types.js";
export interface ListDrawer {
    results: Recommendation[];
    /** `ready` gives the recommender once the page's view has been recorded. */
    update(update: PageUpdate, earlierLists: Promise<unknown>, ready: Promise<Recommender>): Promise<void>;
    /** Takes the list away, after an error. */
    clear(): void;
}
export type WidgetName = "rate" | "privacy" | "onboard";
export type WidgetDrawer = (update: PageUpdate, opening: Promise<Recommender>) => Promise<void>;
/** What every element needs once the page loads the engine. */
export interface Drawing {
    /** Rejects if an attribute is misspelt. */
    checkNames(element: Element, page: Page): Promise<void>;
    listDrawer(element: HTMLElement, room: Room, page: Page): ListDrawer;
    widgetDrawer(name: WidgetName, element: HTMLElement, root: ShadowRoot, page: Page): WidgetDrawer;
}
export interface ListRequest {
    element: HTMLElement;
    rec: Recommender;
    /** What the default kind asks. `item` is the item in view, by its id where a model knows it. */
    query: Omit<Query, "history"> & {
        history: OwnEvent[];
        count: number;
    };
}
export interface Selection {
    /** The best first. The list takes as many as it has room for. */
    results: Recommendation[];
    heading?: Node;
    /** The item that reasons need not name, if that is not the one in view. */
    item?: string;
    /** Whether the order has a meaning that discounting and dithering would spoil. */
    isFixed?: boolean;
    /** Replaces a result's own reason. */
    explain?(result: Recommendation): Node | undefined;
    /** Replaces "not interested". */
    dismissal?: Dismissal;
    /** Lays out the rows in place of one list. All the results are then shown, in their order. */
    arrange?(rows: HTMLElement[]): HTMLElement;
}
/** What the button of a row does. */
export interface Dismissal {
    /** The button's name, and what the row says once it is pressed. */
    words(): [label: HTMLElement, notice: Node];
    /** Resolves to the function that undoes it, or to nothing if it could not be stored. */
    store(id: string): Promise<(() => Promise<unknown>) | undefined>;
}
/** Fills the body of a row in place of the default content. */
export type RowDecorator = (body: HTMLElement, result: Recommendation, reason?: Node) => void;
/** What `<hush-rec>` can be beyond its default. */
export interface Variants {
    select(request: ListRequest): Promise<Selection>;
    /** Where there is a template, reads what its rows need, and gives the function that starts a drawing of them. */
    prepare(element: HTMLElement, rec: Recommender, results: Recommendation[]): Promise<(() => RowDecorator) | undefined>;
}
export interface WidgetState {
    rec: Recommender;
    item?: string;
    /** For what the recommender has no call for. */
    store: Store;
}
/** An element that is loaded whole. */
export interface Widget<State = WidgetState> {
    /** Gives the function that draws into `root`, which is called after each change. */
    mount(element: HTMLElement, root: ShadowRoot): (state: State) => Promise<void>;
}
export interface PanelState {
    /** Missing while the model or the engine cannot be loaded. */
    rec?: Recommender;
    /** Without `rec` they know items only by their ids. It throws if a storage setting is wrong. */
    controls?(): Controls;
    /** Erases every history that the panel covers. */
    erase?(): Promise<void>;
    /** Set where the owner has turned reports on. */
    drawReports?: ReportDrawer;
}
/** Does something to the store for the visitor, and tells them and the page how it went. */
export type Act = (detail: ElementEventDetails["hush-privacy"], work: () => Promise<unknown>) => Promise<void>;
/** Gives the panel's section on reports, and the sentence that replaces the one which says that nothing is sent. */
export type ReportDrawer = (act: Act) => Promise<{
    section?: HTMLElement;
    about?: Node | string;
}>;
export interface ReportPanel {
    prepare(element: Element, page: Page, settings: ReportSettings): Promise<ReportDrawer>;
}
/** An attribute that its element or script may not know, with the names that it does know. */
export interface SuspectAttribute {
    owner: Element;
    name: string;
    known: string[];
}
export interface Spelling {
    /** Throws for a misspelt attribute, and warns of other unknown ones and of unknown strings. */
    check(suspects: SuspectAttribute[]): void;
}
export interface Chunks {
    variants: Variants;
    rate: Widget;
    privacy: Widget<PanelState> & {
        controlsOf: typeof controlsOf;
    };
    "report-panel": ReportPanel;
    onboard: Widget;
    spelling: Spelling;
}
/** Gives the chunk that `importing` loads or, if that is gone, a later release's chunk of that name. */
export type ChunkImporter = <Module>(name: string, importing: Promise<Module>) => Promise<Module>;
