// A mock Vulkan loader. It forwards to the real one at LOADER, calls the device an integrated GPU,
// and fails as GPU_FAULT says. `mock_gpu.rs` builds it, and describes the faults.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INITIALIZATION_FAILED = -3, DEVICE_LOST = -4, OUT_OF_DATE = -1000001004 };
enum { INTEGRATED_GPU = 1, FIRST_BAD_FRAME = 60 };

static void *(*real_instance_function)(void *, const char *);
static void *(*real_device_function)(void *, const char *);
static void (*real_properties)(void *, uint32_t *);
static int (*real_create_swapchain)(void *, void *, void *, void *);
static int (*real_acquire)(void *, uint64_t, uint64_t, uint64_t, uint64_t, void *);
static int (*real_submit)(void *, uint32_t, void *, uint64_t);
static int (*real_present)(void *, void *);

static int acquires;
static int presents;

// Whether this is the fault that was asked for. The first time, it tells the test.
static int strikes(const char *fault) {
    static int has_told;
    if (strcmp(getenv("GPU_FAULT"), fault) != 0) return 0;
    if (!has_told++) fputs("mock GPU: failing\n", stderr);
    return 1;
}

static void properties(void *device, uint32_t *fields) {
    real_properties(device, fields);
    fields[4] = INTEGRATED_GPU;  // VkPhysicalDeviceProperties.deviceType
}

static int create_swapchain(void *device, void *info, void *allocator, void *out) {
    if (strikes("swapchain")) return INITIALIZATION_FAILED;
    return real_create_swapchain(device, info, allocator, out);
}

static int acquire(void *device, uint64_t swapchain, uint64_t timeout, uint64_t semaphore,
                   uint64_t fence, void *out) {
    int since = ++acquires - FIRST_BAD_FRAME;
    if (since >= 0 && strikes("outdated_ever")) return OUT_OF_DATE;
    if ((since == 0 || since == 1) && strikes("outdated_twice")) return OUT_OF_DATE;
    return real_acquire(device, swapchain, timeout, semaphore, fence, out);
}

static int submit(void *queue, uint32_t count, void *batches, uint64_t fence) {
    if (presents >= FIRST_BAD_FRAME && strikes("submit_lost")) return DEVICE_LOST;
    return real_submit(queue, count, batches, fence);
}

static int present(void *queue, void *info) {
    if (++presents >= FIRST_BAD_FRAME && strikes("present_lost")) return DEVICE_LOST;
    return real_present(queue, info);
}

static void *device_function(void *device, const char *name);

static void *intercept(const char *name, void *real) {
#define INTERCEPT(wanted, mock)                      \
    if (real != NULL && strcmp(name, wanted) == 0) { \
        real_##mock = real;                          \
        return mock;                                 \
    }
    INTERCEPT("vkGetDeviceProcAddr", device_function)
    INTERCEPT("vkGetPhysicalDeviceProperties", properties)
    INTERCEPT("vkCreateSwapchainKHR", create_swapchain)
    INTERCEPT("vkAcquireNextImageKHR", acquire)
    INTERCEPT("vkQueueSubmit", submit)
    INTERCEPT("vkQueuePresentKHR", present)
    return real;
}

static void *device_function(void *device, const char *name) {
    return intercept(name, real_device_function(device, name));
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    if (real_instance_function == NULL) {
        void *loader = dlopen(LOADER, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
        real_instance_function = dlsym(loader, "vkGetInstanceProcAddr");
    }
    return intercept(name, real_instance_function(instance, name));
}
