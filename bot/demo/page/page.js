// Served at the end of simcord's app.js, whose `ui`, `state`, `selections`, `dispatch` and `renderSnapshot` it uses.
{
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone; // Discord shows each reader their own
  const clockFace = new Intl.DateTimeFormat("en-US", {
    weekday: "short", month: "short", day: "numeric", hour: "numeric", minute: "2-digit",
  });
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const goTo = (place) => dispatch("viewer", { viewer_id: state.viewerId, place });

  const clock = make("select", { id: "clock", onchange: () => dispatch("refresh", { step: clock.value }) });
  const clockLabel = make("label", { className: "viewer-control", textContent: "Move the clock" });
  const tabs = make("nav", { id: "places", ariaLabel: "Channels and threads" });
  const pin = make("button", { id: "pin", textContent: "📌", ariaLabel: "Pinned message", hidden: true });
  clockLabel.append(clock);
  ui.action.before(clockLabel, make("span", { id: "simulated", textContent: "Simulated Discord" }));
  ui.channel.querySelector(".channel-header").replaceChildren(tabs, pin);
  ui.channelEmpty.textContent = "Nothing here yet. A moderator starts a league with /league create.";
  document.title = "Roundkeeper on a simulated Discord";

  let drawn;
  function drawControls({ demo, channelId, profile }) {
    const wanted = JSON.stringify([demo, channelId, profile.presentationTime]);
    clock.selectedIndex = 0;
    if (wanted === drawn) return; // a control that is replaced under a finger loses the tap
    drawn = wanted;
    const time = make("option", { text: clockFace.format(new Date(profile.presentationTime)), hidden: true });
    clock.replaceChildren(time, ...demo.steps.map((step) => new Option(step)));
    clock.selectedIndex = 0;
    tabs.replaceChildren(...demo.tabs.map(({ id, name, unread }) => {
      const tab = make("button", { textContent: name, ariaCurrent: id === channelId, onclick: () => goTo(id) });
      if (unread) tab.prepend(make("b", { textContent: unread, title: "New messages" }));
      return tab;
    }));
    tabs.scrollLeft = 0;
    tabs.querySelector("[aria-current=true]")?.scrollIntoView({ inline: "nearest", block: "nearest" });
    const pinned = demo.tabs.find(({ id }) => id === channelId)?.pinned;
    Object.assign(pin, { hidden: !pinned, onclick: () => dispatch("focus", { target_id: pinned }) });
  }

  const render = renderSnapshot;
  let cleared = null; // the latest choice from a menu
  renderSnapshot = (snapshot, ...rest) => {
    snapshot.profile.timezone = zone;
    // The bot then edits the card, which on Discord clears its menus. The preview would keep the choice.
    const choice = state.lastActionKind === "select" ? snapshot.lastAction?.requestId : cleared;
    if (choice !== cleared) selections.reset();
    cleared = choice;
    // A message is drawn again only if it has changed, and "in 2 days" changes with the clock.
    const as_of = [snapshot.profile.presentationTime, cleared];
    for (const message of Object.values(snapshot.messages)) message.as_of = as_of;
    render(snapshot, ...rest);
    drawControls(snapshot);
  };

  // Scroll as far down as leaves the top of the answer in sight.
  const STAYING = ["history", "browse_candidates", "autocomplete_command", "configure_presentation"];
  let followed = null;
  function follow() {
    const { lastAction: action, lastActionKind: kind } = state;
    const opening = followed === null;
    const shown = state.ready && state.publishedRevision >= (action?.revision ?? 0);
    if (!shown || followed === (action?.requestId ?? "")) return;
    followed = action?.requestId ?? "";
    if (!opening && (STAYING.includes(kind) || state.modalHandle || action?.rejected)) return;
    const answer = kind === "focus" ? state.targetId
      : action?.outcomes.find((it) => it.messageId)?.messageId ?? action?.target?.messageId;
    const top = (element) => element?.getBoundingClientRect().top ?? Infinity;
    const room = top(ui.messageList.querySelector(`[data-message-id="${answer}"]`)) - top(ui.timeline);
    ui.timeline.scrollTop += Math.min(room, ui.timeline.scrollHeight);
    timeline.begin(); // so that the preview holds this place, and not the one before
  }
  new MutationObserver(follow).observe(ui.app, { attributeFilter: ["aria-busy"] });

  // Links to threads, and mentions of channels, stay in the demo.
  ui.messageList.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='https://discord.com/channels/']");
    const mention = event.target.closest(".mention")?.textContent;
    const [linked, message] = link?.pathname.split("/").slice(3) ?? [];
    const place = linked ?? state.snapshot.demo.tabs.find((it) => it.name === mention)?.id;
    if (!place) return;
    event.preventDefault();
    if (message && place === state.snapshot.channelId) dispatch("focus", { target_id: message });
    else goTo(place);
  });

  // The preview's status line matters only when something has gone wrong.
  new MutationObserver(() => {
    ui.action.hidden = !/not completed|uncertain|interrupted|unavailable|ended|closed/.test(ui.action.textContent);
  }).observe(ui.action, { childList: true });
}
