// The Python process that does the typing, and the socket to it. child.py describes the packets.
#pragma once

#include <fcitx-utils/event.h>
#include <fcitx-utils/unixfd.h>

#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// A reply, read from left to right.
class Packet {
public:
    explicit Packet(std::string bytes) : bytes_(std::move(bytes)) {}

    bool more() const { return at_ < bytes_.size(); }
    int number() { return std::atoi(text().c_str()); }
    std::string text() {
        std::string next = more() ? bytes_.c_str() + at_ : "";
        at_ += next.size() + 1;
        return next;
    }

private:
    std::string bytes_;
    size_t at_ = 0;
};

class Child {
public:
    // onReady is called when a child has started, and onLost when one has died or stalled.
    Child(fcitx::EventLoop &loop, std::function<void()> onReady, std::function<void()> onLost)
        : loop_(loop), onReady_(std::move(onReady)), onLost_(std::move(onLost)) {
        start();
    }

    bool ready() const { return ready_; }
    bool failed() const { return !socket_.isValid(); }

    // Keys wait for a child that is starting, or the first of them would come out as Latin letters.
    void awaitStart() {
        if (!failed() && !ready_ && sinceStart() > kGiveUpMs && !readable(0)) {
            kill(pid_, SIGKILL);
            lose();
        }
        if (failed() && sinceStart() > kStartMs) {
            start();
        }
        if (!failed() && !ready_ && readable(kStartMs - sinceStart())) {
            takeUnasked();
        }
    }

    std::optional<Packet> ask(const std::vector<std::string> &request) {
        if (!ready_) {
            return std::nullopt;
        }
        std::string bytes;
        for (const auto &part : request) {
            bytes.append(part.c_str()).push_back('\0');
        }
        if (send(socket_.fd(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT) >= 0) {
            if (!readable(kReplyMs)) {
                kill(pid_, SIGKILL);  // fcitx5 reaps its children itself
            } else if (auto reply = receive()) {
                answered_ = true;
                return reply;
            }
        }
        lose();
        return std::nullopt;
    }

private:
    // fcitx5 is frozen while we wait. A start takes a third of a second, and the slowest reply, a first commit, less.
    static constexpr int64_t kStartMs = 5000, kReplyMs = 2000;
    static constexpr int64_t kGiveUpMs = 30000;  // on a start. A cold disk at login can be slow, so keys pass meanwhile.

    static int64_t nowMs() { return fcitx::now(CLOCK_MONOTONIC) / 1000; }
    int64_t sinceStart() const { return nowMs() - started_; }

    void start() {
        started_ = nowMs();
        answered_ = false;
        int ends[2];
        if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
            return;
        }
        auto ours = fcitx::UnixFD::own(ends[0]), theirs = fcitx::UnixFD::own(ends[1]);
        const char *command[] = {SHUNSHOU_COMMAND, nullptr};
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, theirs.fd(), STDIN_FILENO);
        int error = posix_spawn(&pid_, command[0], &actions, nullptr, const_cast<char **>(command), environ);
        posix_spawn_file_actions_destroy(&actions);
        if (error == 0) {
            socket_ = std::move(ours);
            watch_ = loop_.addIOEvent(socket_.fd(), fcitx::IOEventFlag::In, [this](auto *, int, auto) {
                if (readable(0)) {
                    takeUnasked();
                }
                return true;
            });
        }
    }

    // All that comes unasked is the word "ready", and the end of the stream.
    void takeUnasked() {
        if (receive()) {
            ready_ = true;
            onReady_();
        } else {
            lose();
        }
    }

    // A child that never answered is not started again at once, or a broken installation would spin.
    void lose() {
        ready_ = false;
        watch_->setEnabled(false);
        lostWatch_ = std::move(watch_);  // this may be its own callback
        socket_.reset();
        if (answered_) {
            start();
        }
        onLost_();
    }

    bool readable(int64_t milliseconds) const {
        const int64_t deadline = nowMs() + milliseconds;
        pollfd waiting{socket_.fd(), POLLIN, 0};
        int count;
        do {
            count = poll(&waiting, 1, std::max<int64_t>(0, deadline - nowMs()));
        } while (count < 0 && errno == EINTR);
        return count > 0;
    }

    std::optional<Packet> receive() const {
        const ssize_t size = recv(socket_.fd(), nullptr, 0, MSG_PEEK | MSG_TRUNC | MSG_DONTWAIT);
        if (size <= 0) {
            return std::nullopt;
        }
        std::string bytes(size, '\0');
        recv(socket_.fd(), bytes.data(), size, MSG_DONTWAIT);
        return Packet(std::move(bytes));
    }

    fcitx::EventLoop &loop_;
    std::function<void()> onReady_, onLost_;
    fcitx::UnixFD socket_;
    std::unique_ptr<fcitx::EventSourceIO> watch_, lostWatch_;
    pid_t pid_ = 0;
    int64_t started_ = 0;
    bool ready_ = false, answered_ = false;
};
