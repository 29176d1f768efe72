// Shunshou's fcitx5 addon. It passes events to a Python child and draws what comes back; it knows nothing of typing.
// It uses only what fcitx5 5.0 and 5.1 both offer. `shunshou fcitx5 install` builds it, and defines SHUNSHOU_COMMAND.

#include <fcitx-utils/utf8.h>
#include <fcitx/action.h>
#include <fcitx/addonfactory.h>
#include <fcitx/addonmanager.h>
#include <fcitx/candidatelist.h>
#include <fcitx/inputcontext.h>
#include <fcitx/inputmethodengine.h>
#include <fcitx/inputpanel.h>
#include <fcitx/instance.h>
#include <fcitx/menu.h>
#include <fcitx/statusarea.h>
#include <fcitx/userinterfacemanager.h>

#include <map>
#include <utility>

#include "child.h"

namespace {

using namespace fcitx;
using Strings = std::vector<std::string>;
using Ask = std::function<void(InputContext *, const std::string &verb, const Strings &)>;

constexpr unsigned kContextLength = 64;  // characters before the cursor that the child is told of
constexpr char kNotStarted[] = "順手無法啟動 Shunshou cannot start. Run: shunshou fcitx5 install";

class Word : public CandidateWord {
public:
    Word(std::string text, std::function<void()> pick) : CandidateWord(Text(std::move(text))), pick_(std::move(pick)) {}
    void select(InputContext *) const override { std::function{pick_}(); }  // a copy: the reply destroys us

private:
    std::function<void()> pick_;
};

// One page. The child does the paging.
class Page : public CandidateList, public PageableCandidateList {
public:
    Page(Packet &reply, InputContext *context, Ask ask) : context_(context), ask_(std::move(ask)) {
        setPageable(this);
        highlight_ = reply.number();
        hasPrevious_ = reply.number();
        hasNext_ = reply.number();
        for (int index = 0, count = reply.number(); index < count; index++) {
            labels_.emplace_back(reply.text());
            auto pick = [ask = ask_, context, index] { ask(context, "pick", {std::to_string(index)}); };
            words_.push_back(std::make_unique<Word>(reply.text(), pick));
        }
    }

    const Text &label(int index) const override { return labels_.at(index); }
    const CandidateWord &candidate(int index) const override { return *words_.at(index); }
    int size() const override { return words_.size(); }
    int cursorIndex() const override { return highlight_; }
    CandidateLayoutHint layoutHint() const override { return CandidateLayoutHint::NotSet; }
    bool hasPrev() const override { return hasPrevious_; }
    bool hasNext() const override { return hasNext_; }
    bool usedNextBefore() const override { return hasPrevious_; }
    void prev() override { Ask{ask_}(context_, "move", {"PageUp"}); }
    void next() override { Ask{ask_}(context_, "move", {"PageDown"}); }

private:
    InputContext *context_;
    Ask ask_;
    std::vector<Text> labels_;
    std::vector<std::unique_ptr<Word>> words_;
    int highlight_;
    bool hasPrevious_, hasNext_;
};

struct MenuItem {
    SimpleAction action;
    Menu children;
};

class Shunshou : public InputMethodEngineV3 {
public:
    explicit Shunshou(Instance *instance)
        : instance_(instance), child_(instance->eventLoop(), [this] { onChildReady(); }, [this] { onChildLost(); }) {
        for (auto type : {EventType::InputContextSurroundingTextUpdated, EventType::InputContextCapabilityChanged}) {
            watchers_.push_back(instance->watchEvent(type, EventWatcherPhase::Default, [this](Event &event) {
                if (static_cast<InputContextEvent &>(event).inputContext() == focused_.get()) {
                    ask(focused_.get(), "update");
                }
            }));
        }
    }

    void activate(const InputMethodEntry &, InputContextEvent &event) override { focus(event.inputContext()); }

    void deactivate(const InputMethodEntry &, InputContextEvent &event) override {
        auto *context = event.inputContext();
        if (context != focused_.get()) {
            return;
        }
        end(context, "end", event.type() == EventType::InputContextFocusOut ? onFocusLoss(context) : "OURS");
        focused_.unwatch();
    }

    void reset(const InputMethodEntry &, InputContextEvent &event) override {
        auto *context = event.inputContext();
        if (context == focused_.get()) {
            end(context, "reset", commitsPreedit(context) ? "HOST" : "OURS");
        }
    }

    // A click in the preedit.
    void invokeActionImpl(const InputMethodEntry &, InvokeActionEvent &event) override {
        if (event.inputContext() == focused_.get()) {
            end(event.inputContext(), "end", "OURS");
        }
        event.filter();
    }

    void keyEvent(const InputMethodEntry &, KeyEvent &event) override {
        auto *context = event.inputContext();
        focus(context);
        child_.awaitStart();
        const Key key = event.rawKey();
        const auto states = static_cast<uint32_t>(key.states());
        if (ask(context, "key", {std::to_string(key.sym()), std::to_string(states), event.isRelease() ? "1" : "0"})) {
            event.filterAndAccept();
        } else if (child_.failed()) {
            context->inputPanel().setAuxUp(Text(kNotStarted));
            redraw(context);
        }
    }

    std::string subModeLabelImpl(const InputMethodEntry &, InputContext &) override { return symbol_; }
    std::string subModeIconImpl(const InputMethodEntry &, InputContext &) override { return icon_; }

private:
    static bool showsPreedit(InputContext *context) { return context->capabilityFlags().test(CapabilityFlag::Preedit); }

    static bool commitsPreedit(InputContext *context) {
        return showsPreedit(context) && context->capabilityFlags().test(CapabilityFlag::ClientUnfocusCommit);
    }

    // Who commits the preedit. fcitx5 or the application does, if the application was showing it.
    static std::string onFocusLoss(InputContext *context) {
        if (std::string(context->frontend()) == "wayland_v2") {
            return "NOBODY";
        }
        return showsPreedit(context) ? "HOST" : "OURS";
    }

    static void redraw(InputContext *context) {
        // fcitx5 may hear that the focus has moved before the application does. Clearing the preedit then would leave
        // it nothing to commit.
        if (context->hasFocus() || !commitsPreedit(context)) {
            context->updatePreedit();
        }
        context->updateUserInterface(UserInterfaceComponent::InputPanel);
    }

    // The child serves one field at a time, but each display can have a field in focus.
    void focus(InputContext *context) {
        if (context == focused_.get()) {
            return;
        }
        if (auto *other = focused_.get()) {
            end(other, "end", "OURS");
        }
        focused_ = context->watch();
        ask(context, "focus", {onFocusLoss(context)});
    }

    void end(InputContext *context, const std::string &verb, const std::string &delivery) {
        if (delivery == "HOST") {
            preedit_.clear();  // or it would be committed twice, should the child fail now
        }
        ask(context, verb, {delivery});
    }

    void onChildReady() {
        if (auto *context = focused_.get()) {
            ask(context, "focus", {onFocusLoss(context)});
        }
    }

    // What was typed goes to the application as it stood.
    void onChildLost() {
        if (auto *context = focused_.get()) {
            context->inputPanel().reset();
            if (!preedit_.empty()) {
                context->commitString(preedit_);
            }
            redraw(context);
        }
        preedit_.clear();
    }

    // Returns whether the child took the key.
    bool ask(InputContext *context, const std::string &verb, const Strings &arguments = {}) {
        const auto &around = context->surroundingText();
        const bool reports = context->capabilityFlags().test(CapabilityFlag::SurroundingText) && around.isValid();
        const auto capabilities = static_cast<uint64_t>(context->capabilityFlags());
        const char *caret = !reports ? "unknown" : around.cursor() == around.anchor() ? "cursor" : "selection";
        Strings request{verb, std::to_string(capabilities), caret, reports ? textBefore(around) : ""};
        request.insert(request.end(), arguments.begin(), arguments.end());
        auto reply = child_.ask(request);
        if (!reply) {
            return false;
        }
        const bool handled = reply->text() == "handled";
        while (reply->more()) {
            const auto section = reply->text();
            if (section == "refine") {
                refineAfter(reply->number());
            } else if (section == "erase") {
                const int count = reply->number();
                context->deleteSurroundingText(-count, count);
            } else if (section == "commit") {
                context->commitString(reply->text());
            } else if (section == "display") {
                showDisplay(context, *reply);
            } else if (section == "menu") {
                showMenu(context, *reply, verb == "key");
            }
        }
        return handled;
    }

    static std::string textBefore(const SurroundingText &around) {
        const unsigned cursor = std::min(around.cursor(), around.anchor()), length = std::min(cursor, kContextLength);
        const auto start = utf8::nextNChar(around.text().begin(), cursor - length);
        return {start, utf8::nextNChar(start, length)};
    }

    void refineAfter(int milliseconds) {
        const uint64_t time = now(CLOCK_MONOTONIC) + 1000 * milliseconds;
        if (!pause_) {
            pause_ = instance_->eventLoop().addTimeEvent(CLOCK_MONOTONIC, time, 1000, [this](auto *, uint64_t) {
                if (auto *context = focused_.get()) {
                    ask(context, "refine");
                }
                return true;
            });
        }
        pause_->setTime(time);
        pause_->setOneShot();
    }

    void showDisplay(InputContext *context, Packet &reply) {
        Text preedit;
        for (auto format : {TextFormatFlag::Underline, TextFormatFlag::HighLight, TextFormatFlag::Underline}) {
            if (auto part = reply.text(); !part.empty()) {
                preedit.append(part, format);
            }
        }
        preedit.setCursor(reply.number());
        preedit_ = preedit.toString();
        auto &panel = context->inputPanel();
        panel.reset();
        if (showsPreedit(context)) {
            panel.setClientPreedit(preedit);
        } else {
            panel.setPreedit(preedit);
        }
        if (auto message = reply.text(); !message.empty()) {
            panel.setAuxUp(Text(message));
        }
        if (auto page = std::make_unique<Page>(reply, context, asker()); page->size() > 0) {
            panel.setCandidateList(std::move(page));
        }
        redraw(context);
    }

    void showMenu(InputContext *context, Packet &reply, bool byKey) {
        const auto oldSymbol = std::exchange(symbol_, reply.text());
        icon_ = reply.text();
        for (int count = reply.number(); count > 0; count--) {
            const auto id = reply.text(), parent = reply.text();
            auto &action = menuItem(id, parent).action;
            action.setShortText(reply.text());
            action.setIcon(reply.text());
            action.setCheckable(reply.number());
            action.setChecked(reply.number());
            if (parent.empty()) {
                context->statusArea().addAction(StatusGroup::InputMethod, &action);
                action.update(context);
            }
        }
        context->updateUserInterface(UserInterfaceComponent::StatusArea);
        if (byKey && symbol_ != oldSymbol && preedit_.empty()) {
            instance_->showInputMethodInformation(context);
        }
    }

    // Items are made once and then updated, since one of them may be the caller.
    MenuItem &menuItem(const std::string &id, const std::string &parent) {
        auto [found, isNew] = items_.try_emplace(id);
        auto &action = found->second.action;
        if (isNew) {
            instance_->userInterfaceManager().registerAction("shunshou-" + id, &action);
            action.connect<SimpleAction::Activated>([this, id](InputContext *context) {
                ask(focused_.isValid() ? focused_.get() : context, "activate", {id});
            });
            if (!parent.empty()) {
                auto &menu = items_.at(parent);
                menu.action.setMenu(&menu.children);
                menu.children.addAction(&action);
            }
        }
        return found->second;
    }

    Ask asker() {
        return [this](InputContext *context, const auto &verb, const auto &arguments) { ask(context, verb, arguments); };
    }

    Instance *instance_;
    TrackableObjectReference<InputContext> focused_;
    std::string preedit_, symbol_, icon_;
    std::map<std::string, MenuItem> items_;
    std::vector<std::unique_ptr<HandlerTableEntry<EventHandler>>> watchers_;
    std::unique_ptr<EventSourceTime> pause_;
    Child child_;
};

class Factory : public AddonFactory {
    AddonInstance *create(AddonManager *manager) override { return new Shunshou(manager->instance()); }
};

}  // namespace

FCITX_ADDON_FACTORY(Factory)
